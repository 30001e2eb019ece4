import type { RuleList } from '../../api/types.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { Button } from '../../ui/controls.tsx'
import { escapeInvisible } from '../../ui/facts.tsx'
import { BreakpointIcon } from './BreakpointIcon.tsx'
import { useSessionScope } from './descriptions.tsx'
import { cancelStepping, useChange } from './routes.ts'
import { useWords } from './words.ts'

/** Shows each session or pipeline that pauses at every call since a Step, and offers to end that. */
export function Stepping({ stepping }: Pick<RuleList, 'stepping'>) {
  const words = useWords().stepping
  const change = useChange()
  const { showTab } = useNavigation()
  const ownId = useSessionScope().sessionId
  return (
    <>
      {stepping.map(({ sessionId, taskId }) => {
        const ofSession = sessionId === ownId ? words.here : words.elsewhere(escapeInvisible(sessionId ?? ''))
        const cancel = () => {
          showTab('breakpoints') // This moves the focus to the tab, since the notice is about to disappear.
          change(() => cancelStepping(sessionId, taskId))
        }
        return (
          <div key={`${sessionId} ${taskId}`} class="wi-notice wi-stepping" role="status" data-tone="calm">
            <BreakpointIcon name="step" />
            <div>
              <p class="wi-name">{sessionId ? ofSession : words.pipeline(escapeInvisible(taskId ?? ''))}</p>
              <p class="wi-detail">{sessionId ? words.eachCall : words.eachGate}</p>
            </div>
            <Button aria-label={words.cancelLabel} onClick={cancel}>
              {words.cancel}
            </Button>
          </div>
        )
      })}
    </>
  )
}
