import type { ComponentChildren } from 'preact'
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Place } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { type Navigation, NavigationContext } from '../session/navigation.ts'
import { CheckpointContext, useFollowedCheckpoint } from '../session/use-checkpoint.ts'
import { HoldsContext, useFollowedHolds } from '../session/use-holds.ts'
import { useSession } from '../session/use-session.ts'
import { lazy } from '../ui/lazy.tsx'
import { ProblemNotice } from '../ui/notices.tsx'
import { idsOfTab, Tabs } from '../ui/Tabs.tsx'
import { type Message, Toast, ToastContext } from '../ui/Toast.tsx'
import { Panes, type TabName } from './Panes.tsx'

const EntrySheet = lazy(async () => (await import('../reader/EntrySheet.tsx')).EntrySheet)
const FileSheet = lazy(async () => (await import('../activity/FileSheet.tsx')).FileSheet)

type Cover = { place: Place } | { path: string } | { sheet: Parameters<Navigation['showSheet']>[0] }

/** A new panel is mounted for each session, and should open on the tab that the last one was on. */
let lastTab: TabName = 'overview'
let panelCount = 0
const tabShowers = new Set<(name: TabName) => void>()

/** In the panels that are mounted, and in the next. */
export function showTabEverywhere(name: TabName): void {
  lastTab = name
  for (const show of tabShowers) show(name)
}

interface Props {
  /** Shows a place in a chat beside the panel. Where it cannot, the panel opens the entry itself. */
  jump?(place: Place): Promise<boolean>
  /** Shows an entry in full beside the panel. Without it the panel does, over its tabs. */
  read?(place: Place): void
  openSession?(id: string): void
  draftNewSession?: Navigation['draftNewSession']
  /** At the end of the heading. */
  children?: ComponentChildren
}

/** The session of the SessionContext above, in tabs. */
export function Panel({ jump, read, openSession, draftNewSession, children }: Props) {
  const { say } = useLanguage()
  const { outage } = useSession()
  // Not `useId`, which would give the same to DSH's closed column and to the drawer that stands in for it.
  const [id] = useState(() => `wi-panel-${++panelCount}`)
  const [tab, setTab] = useState(lastTab)
  lastTab = tab
  const checkpoint = useFollowedCheckpoint(tab === 'checkpoint')
  const holds = useFollowedHolds()
  const badges = {
    checkpoint: checkpoint.body?.due && !checkpoint.problem ? say.saveDue : undefined,
    breakpoints: holds.held.length > 0 ? say.callsPaused(holds.held.length) : undefined,
  }
  const [cover, setCover] = useCover()
  useLayoutEffect(() => {
    const show = (name: TabName) => {
      setCover(undefined)
      setTab(name)
    }
    tabShowers.add(show)
    return () => void tabShowers.delete(show)
  }, [setCover])
  const [toast, setToast] = useState<Message | null>(null)
  const clearToast = useCallback(() => setToast(null), [])

  const navigation = useMemo((): Navigation => {
    const readEntry = read ?? ((place: Place) => setCover({ place }))
    return {
      goTo: async (place) => ((await jump?.(place).catch(() => false)) ? undefined : readEntry(place)),
      read: readEntry,
      showFile: (path) => setCover({ path }),
      showSheet: (sheet) => setCover({ sheet }),
      showTab(name) {
        setTab(name)
        document.getElementById(idsOfTab(id, name).tab)?.focus()
      },
      openSession,
      draftNewSession,
    }
  }, [jump, read, openSession, draftNewSession, setCover, id])

  const uncover = () => setCover(undefined)
  return (
    <div class="wi-panel">
      <NavigationContext.Provider value={navigation}>
        <ToastContext.Provider value={setToast}>
          <CheckpointContext.Provider value={checkpoint}>
            <div class="wi-tabbed" inert={Boolean(cover)}>
              <div class="wi-heading">
                <Tabs
                  label={say.views}
                  titles={say.tabs}
                  badges={badges}
                  current={tab}
                  idPrefix={id}
                  onChoose={setTab}
                />
                {children}
              </div>
              {outage && <ProblemNotice problem={outage} />}
              <HoldsContext.Provider value={holds}>
                <Panes current={tab} idPrefix={id} />
              </HoldsContext.Provider>
            </div>
            {cover && (
              <div class="wi-cover">
                {'path' in cover && <FileSheet key={cover.path} path={cover.path} onClose={uncover} />}
                {'place' in cover && <EntrySheet place={cover.place} onClose={uncover} />}
                {'sheet' in cover && cover.sheet(uncover)}
              </div>
            )}
          </CheckpointContext.Provider>
        </ToastContext.Provider>
      </NavigationContext.Provider>
      {toast && <Toast message={toast} onDone={clearToast} />}
    </div>
  )
}

/** What lies over the tabs, if anything. When it goes, the focus returns to what opened it. */
function useCover(): [Cover | undefined, (cover: Cover | undefined) => void] {
  const [cover, setCover] = useState<Cover>()
  const opener = useRef<HTMLElement | null>(null)
  useLayoutEffect(() => {
    if (cover) return
    opener.current?.focus({ preventScroll: true })
    opener.current = null
  }, [cover])
  const change = useCallback((next: Cover | undefined) => {
    if (next) opener.current ??= document.activeElement as HTMLElement | null
    setCover(next)
  }, [])
  return [cover, change]
}
