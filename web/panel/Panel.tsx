import type { ComponentChildren } from 'preact'
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks'
import type { Place } from '../api/types.ts'
import { onRuleDraft } from '../features/breakpoints/rule-draft.ts'
import { PausedCallsContext, useLivePausedCalls } from '../features/breakpoints/use-paused-calls.ts'
import { ChangesContext, useLiveChanges } from '../features/changes/use-changes.ts'
import { CheckpointContext, useLiveCheckpoint } from '../features/checkpoints/use-checkpoint.ts'
import { TouchedFilesContext, useLiveTouchedFiles } from '../features/files/touched-files.tsx'
import { LimitNotice } from '../features/limits/LimitNotice.tsx'
import { useLiveWaiting, WaitingCount } from '../features/sessions/waiting/WaitingCount.tsx'
import { useLanguage } from '../i18n/language.ts'
import { type Navigation, NavigationContext } from '../session/navigation.tsx'
import { useSession } from '../session/use-session.ts'
import { lazy } from '../ui/lazy.tsx'
import { ProblemNotice } from '../ui/notices.tsx'
import { withStorage } from '../ui/state.ts'
import { idsOfTab, Tabs } from '../ui/Tabs.tsx'
import { type Message, Toast, ToastContext } from '../ui/Toast.tsx'
import { type Jump, JumpProgress, useJump } from './far-jump.tsx'
import { Panes, TAB_NAMES, type TabName } from './Panes.tsx'

const EntrySheet = lazy(async () => (await import('../features/sessions/reader/EntrySheet.tsx')).EntrySheet)
const FileSheet = lazy(async () => (await import('../features/files/FileSheet.tsx')).FileSheet)
const OtherSessionSheet = lazy(async () => (await import('./OtherSessionSheet.tsx')).OtherSessionSheet)
const WaitingSheet = lazy(async () => (await import('../features/sessions/waiting/WaitingSheet.tsx')).WaitingSheet)

type Overlay =
  | { place: Place }
  | { sessionId: string; there: Place }
  | { path: string }
  | { waiting: true }
  | { sheet: Parameters<Navigation['showSheet']>[0] }

const TAB_KEY = 'workspace-inspector.tab'

/** A new panel is mounted for each session and after a reload, and should open on the tab that the last one was on. */
let lastTab = TAB_NAMES.find((name) => name === withStorage(() => sessionStorage.getItem(TAB_KEY))) ?? 'overview'
let panelCount = 0
const tabSetters = new Set<(name: TabName) => void>()

/** Switches to a tab in every mounted panel, and in the next one to be mounted. */
export function showTabEverywhere(name: TabName): void {
  lastTab = name
  for (const show of tabSetters) show(name)
}

onRuleDraft(() => showTabEverywhere('breakpoints'))

interface Props {
  /** Shows a place in a chat beside the panel. Where it cannot, the panel opens the entry itself. */
  jump?: Jump
  /** Shows an entry in full beside the panel. Without it, the panel shows the entry over its own tabs. */
  read?(place: Place): void
  openSession?: Navigation['openSession']
  /** If set, `openSession` can open only this agent's sessions. */
  onlyAgent?: string
  announce?: Navigation['announce']
  draftNewSession?: Navigation['draftNewSession']
  draftMessage?: Navigation['draftMessage']
  /** If true, the panel also warns of its agent's plan limits. Asking for them indexes all sessions. */
  showsPlanLimits?: boolean
  /** These go at the end of the heading. */
  children?: ComponentChildren
}

/** Shows the session of the enclosing SessionContext, in tabs. */
export function Panel(props: Props) {
  const { jump, read, openSession, onlyAgent, announce, draftNewSession, draftMessage, showsPlanLimits, children } =
    props
  const { say } = useLanguage()
  const { session, outage } = useSession()
  // `useId` would give the same id to DSH's closed column and to the drawer that stands in for it.
  const [id] = useState(() => `wi-panel-${++panelCount}`)
  const [tab, setTab] = useState(lastTab)
  useLayoutEffect(() => {
    lastTab = tab
    withStorage(() => sessionStorage.setItem(TAB_KEY, tab))
  }, [tab])
  const waiting = useLiveWaiting()
  const { controls: jumps, progress } = useJump(jump)
  const checkpoint = useLiveCheckpoint(tab === 'checkpoint')
  const pausedCalls = useLivePausedCalls()
  const badges = {
    checkpoint: checkpoint.body?.due && !checkpoint.problem ? say.saveDue : undefined,
    breakpoints: pausedCalls.held.length > 0 ? say.callsPaused(pausedCalls.held.length) : undefined,
  }
  const [overlay, setOverlay] = useOverlay()
  const touchedFiles = useLiveTouchedFiles(Boolean(overlay) || ['overview', 'activity', 'changes'].includes(tab))
  const changes = useLiveChanges(touchedFiles, tab)
  useLayoutEffect(() => {
    const show = (name: TabName) => {
      setOverlay(undefined)
      setTab(name)
    }
    tabSetters.add(show)
    return () => void tabSetters.delete(show)
  }, [setOverlay])
  const [toast, setToast] = useState<Message | null>(null)
  const clearToast = useCallback(() => setToast(null), [])

  const navigation = useMemo((): Navigation => {
    const readEntry = (place: Place) => {
      jumps.cancel()
      if (read) read(place)
      else setOverlay({ place })
    }
    const showTab = (name: TabName) => {
      setTab(name)
      document.getElementById(idsOfTab(id, name).tab)?.focus()
    }
    return {
      goTo: async (place) => ((await jumps.start(place)) ? undefined : readEntry(place)),
      read: readEntry,
      readIn(sessionId, place) {
        if (sessionId === session?.id) readEntry(place)
        else if (read && openSession) openSession(sessionId, place)
        else setOverlay({ sessionId, there: place })
      },
      showFile: (path) => setOverlay({ path }),
      showChanges(entry, path) {
        changes.setScope({ entry, path })
        showTab('changes')
      },
      showSheet: (sheet) => setOverlay({ sheet }),
      showTab,
      openSession,
      onlyAgent,
      announce,
      draftNewSession,
      draftMessage,
    }
  }, [
    jumps,
    read,
    openSession,
    onlyAgent,
    announce,
    draftNewSession,
    draftMessage,
    setOverlay,
    id,
    session?.id,
    changes.setScope,
  ])

  const closeOverlay = () => setOverlay(undefined)
  return (
    <div class="wi-panel">
      <NavigationContext.Provider value={navigation}>
        <ToastContext.Provider value={setToast}>
          <CheckpointContext.Provider value={checkpoint}>
            <TouchedFilesContext.Provider value={touchedFiles}>
              <ChangesContext.Provider value={changes}>
                <div class="wi-tabbed" inert={Boolean(overlay)}>
                  <div class="wi-heading">
                    <Tabs
                      label={say.views}
                      titles={say.tabs}
                      badges={badges}
                      current={tab}
                      idPrefix={id}
                      onChoose={setTab}
                    />
                    <WaitingCount total={waiting.total} onClick={() => setOverlay({ waiting: true })} />
                    {children}
                  </div>
                  {outage && <ProblemNotice problem={outage} />}
                  <LimitNotice showsPlanLimits={showsPlanLimits} />
                  <PausedCallsContext.Provider value={pausedCalls}>
                    <Panes current={tab} idPrefix={id} />
                  </PausedCallsContext.Provider>
                </div>
                {overlay && (
                  <div class="wi-cover">
                    {'path' in overlay && <FileSheet key={overlay.path} path={overlay.path} onClose={closeOverlay} />}
                    {'place' in overlay && <EntrySheet place={overlay.place} onClose={closeOverlay} />}
                    {'there' in overlay && (
                      <OtherSessionSheet
                        key={overlay.sessionId}
                        sessionId={overlay.sessionId}
                        place={overlay.there}
                        onClose={closeOverlay}
                      />
                    )}
                    {'waiting' in overlay && (
                      <WaitingSheet
                        waiting={waiting}
                        onlyAgent={onlyAgent}
                        onClose={closeOverlay}
                        onBreakpoint={() => showTabEverywhere('breakpoints')}
                      />
                    )}
                    {'sheet' in overlay && overlay.sheet(closeOverlay)}
                  </div>
                )}
              </ChangesContext.Provider>
            </TouchedFilesContext.Provider>
          </CheckpointContext.Provider>
        </ToastContext.Provider>
      </NavigationContext.Provider>
      {progress && (
        <JumpProgress progress={progress} onRead={() => navigation.read(progress.place)} onCancel={jumps.cancel} />
      )}
      {toast && <Toast message={toast} onDone={clearToast} />}
    </div>
  )
}

/** Tracks the sheet that lies over the tabs, if any. When it closes, the focus returns to what opened it. */
function useOverlay(): [Overlay | undefined, (overlay: Overlay | undefined) => void] {
  const [overlay, setOverlay] = useState<Overlay>()
  const opener = useRef<HTMLElement | null>(null)
  useLayoutEffect(() => {
    if (overlay) return
    opener.current?.focus({ preventScroll: true })
    opener.current = null
  }, [overlay])
  const change = useCallback((next: Overlay | undefined) => {
    if (next) opener.current ??= document.activeElement as HTMLElement | null
    setOverlay(next)
  }, [])
  return [overlay, change]
}
