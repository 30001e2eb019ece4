import { useEffect, useRef } from 'preact/hooks'
import type { OperationReport, Problem } from '../../api/types.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { Button } from '../../ui/controls.tsx'
import { type Destination, reportText } from './labels.ts'
import { RefusalNotice, ReportNotices } from './ReportNotices.tsx'

export type Outcome =
  | { kind: Destination | 'restored'; report: OperationReport }
  | { kind: 'refused'; problem: Problem }
  | { kind: 'working' }

interface Props {
  outcome: Outcome
  onUndo(ids: string[]): void
  onDismiss(): void
}

/** Reports the last operation at the foot of the page. It takes the focus, since the button that had it may be gone. */
export function OutcomeBar({ outcome, onUndo, onDismiss }: Props) {
  const language = usePageLanguage()
  const { say } = language
  const element = useRef<HTMLElement>(null)
  // biome-ignore lint/correctness/useExhaustiveDependencies: Each new outcome should take the focus.
  useEffect(() => element.current?.focus(), [outcome])
  const trashedIds = outcome.kind === 'trash' ? outcome.report.items.flatMap(({ id }) => id ?? []) : []

  return (
    <section class="wi-outcome" aria-label={say.removal.outcome} ref={element} tabIndex={-1}>
      <div class="wi-buttons">
        <div role="status">
          {outcome.kind === 'working' && say.removal.working}
          {outcome.kind === 'refused' && <RefusalNotice problem={outcome.problem} />}
          {'report' in outcome && (
            <p>
              {outcome.report.items.length > 0
                ? say.removal.done[outcome.kind](reportText(outcome.report, language))
                : say.removal.nothingDone}{' '}
              {outcome.report.failed.length > 0 && say.removal.unfinished}
            </p>
          )}
        </div>
        {trashedIds.length > 0 && (
          <Button isPrimary onClick={() => onUndo(trashedIds)}>
            {say.removal.undo}
          </Button>
        )}
        <Button onClick={outcome.kind === 'working' ? undefined : onDismiss}>{say.dismiss}</Button>
      </div>
      {'report' in outcome && <ReportNotices report={outcome.report} />}
    </section>
  )
}
