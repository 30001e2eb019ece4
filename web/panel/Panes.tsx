import type { ComponentType } from 'preact'
import { useRef } from 'preact/hooks'
import type { Problem } from '../api/types.ts'
import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { lazy } from '../ui/lazy.tsx'
import { explain, Loading, Placeholder, ProblemNotice } from '../ui/notices.tsx'
import { ShownContext } from '../ui/shown.ts'
import { idsOfTab } from '../ui/Tabs.tsx'
import { NoTranscript } from './NoTranscript.tsx'
import { Overview } from './Overview.tsx'

const VIEWS = {
  overview: Overview as ComponentType,
  context: lazy(async () => (await import('../context/ContextTab.tsx')).ContextTab),
  cost: lazy(async () => (await import('../cost/CostTab.tsx')).CostTab),
  activity: lazy(async () => (await import('../activity/ActivityTab.tsx')).ActivityTab),
  checkpoint: lazy(async () => (await import('../checkpoint/CheckpointTab.tsx')).CheckpointTab),
  breakpoints: lazy(async () => (await import('../breakpoints/BreakpointsTab.tsx')).BreakpointsTab),
}

export type TabName = keyof typeof VIEWS

/** What the tabs show. */
export function Panes({ current, idPrefix }: { current: TabName; idPrefix: string }) {
  return (
    <div class="wi-panes">
      {(Object.keys(VIEWS) as TabName[]).map((name) => (
        <Pane key={name} name={name} idPrefix={idPrefix} isShown={name === current} />
      ))}
    </div>
  )
}

/** Once it has been shown it stays in the page, so that it is found as it was left. */
function Pane({ name, idPrefix, isShown }: { name: TabName; idPrefix: string; isShown: boolean }) {
  const { update, problem, outage } = useSession()
  const wasShown = useRef(false)
  wasShown.current ||= isShown
  const View = VIEWS[name]
  const ids = idsOfTab(idPrefix, name)
  // A paused call must be within reach even if its session's log is not.
  const readsLog = name !== 'breakpoints'
  return (
    <div class="wi-scroller wi-pane" role="tabpanel" id={ids.pane} aria-labelledby={ids.tab} inert={!isShown}>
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
