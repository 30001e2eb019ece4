// This file lists the panel's tabs. Every tab but the overview is loaded when it is first shown.

import type { ComponentType } from 'preact'
import { useRef } from 'preact/hooks'
import type { Problem } from '../api/types.ts'
import { FileTree } from '../features/files/FileTree.tsx'
import { FindingsLine } from '../features/findings/FindingsLine.tsx'
import { ContextCard } from '../features/sessions/context/ContextCard.tsx'
import { LogLimits, NoTranscript } from '../features/sessions/log-notices.tsx'
import { Outline } from '../features/sessions/Outline.tsx'
import { UsageCard } from '../features/usage/UsageCard.tsx'
import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { lazy } from '../ui/lazy.tsx'
import { explain, Loading, Placeholder, ProblemNotice, Warnings } from '../ui/notices.tsx'
import { ShownContext } from '../ui/Root.tsx'
import { idsOfTab } from '../ui/Tabs.tsx'

const VIEWS = {
  overview: Overview as ComponentType,
  context: lazy(async () => (await import('../features/sessions/context/ContextTab.tsx')).ContextTab),
  cost: lazy(async () => (await import('../features/usage/CostTab.tsx')).CostTab),
  activity: lazy(async () => (await import('../features/sessions/ActivityTab.tsx')).ActivityTab),
  changes: lazy(async () => (await import('../features/changes/ChangesTab.tsx')).ChangesTab),
  checkpoint: lazy(async () => (await import('../features/checkpoints/CheckpointTab.tsx')).CheckpointTab),
  breakpoints: lazy(async () => (await import('../features/breakpoints/BreakpointsTab.tsx')).BreakpointsTab),
}

export type TabName = keyof typeof VIEWS

export const TAB_NAMES = Object.keys(VIEWS) as TabName[]

/** Renders the content of every tab, of which only the current one is visible. */
export function Panes({ current, idPrefix }: { current: TabName; idPrefix: string }) {
  return (
    <div class="wi-panes">
      {TAB_NAMES.map((name) => (
        <Pane key={name} name={name} idPrefix={idPrefix} isShown={name === current} />
      ))}
    </div>
  )
}

/** A pane stays in the page once it has been shown, so that the user finds it as they left it. */
function Pane({ name, idPrefix, isShown }: { name: TabName; idPrefix: string; isShown: boolean }) {
  const { update, problem, outage } = useSession()
  const wasShown = useRef(false)
  wasShown.current ||= isShown
  const View = VIEWS[name]
  const ids = idsOfTab(idPrefix, name)
  // A paused call must be within reach even if its session's log is not.
  const readsLog = name !== 'breakpoints'
  return (
    <div
      class="wi-scroller wi-pane"
      role="tabpanel"
      data-tab={name}
      id={ids.pane}
      aria-labelledby={ids.tab}
      inert={!isShown}
    >
      {wasShown.current && (
        <div class="wi-sections">
          {readsLog && problem && <NoFigures problem={problem} />}
          {readsLog && !update && !problem && !outage && <Loading />}
          <ShownContext.Provider value={isShown}>
            {(update || !readsLog || name === 'overview') && <View />}
          </ShownContext.Provider>
        </div>
      )}
    </div>
  )
}

function NoFigures({ problem }: { problem: Problem }) {
  const { say } = useLanguage()
  if (problem.code === 'no-transcript') return <NoTranscript>{say.noTranscript.figures}</NoTranscript>
  if (problem.code !== 'session-not-found') return <ProblemNotice problem={problem} />
  return <Placeholder>{explain(problem, say).headline}</Placeholder>
}

function Overview() {
  const { say } = useLanguage()
  const { session, update } = useSession()
  return (
    <>
      {update && (
        <>
          <Warnings summary={say.warnings(update.session.warnings.length)} warnings={update.session.warnings} />
          <Warnings summary={say.serverWarnings(update.stateWarnings.length)} warnings={update.stateWarnings} />
          <FindingsLine />
          <div class="wi-overview-figures">
            <UsageCard usage={update.usage} />
            <ContextCard context={update.context} />
          </div>
          <LogLimits codes={update.session.blindSpots} isWindowAssumed={update.context.contextWindowAssumed} />
        </>
      )}
      <div class="wi-overview-lists">
        {update && <Outline />}
        {session && <FileTree key={session.cwd} root={session.cwd} />}
      </div>
    </>
  )
}
