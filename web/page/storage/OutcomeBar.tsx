import { useEffect, useRef } from 'preact/hooks'
import type { Problem } from '../../api/types.ts'
import { Button } from '../../ui/Button.tsx'
import type { Work } from '../data/storage-types.ts'
import { usePageLanguage } from '../words/language.ts'
import { Refused, Remarks } from './Remarks.tsx'
import { type Fate, workText } from './wording.ts'

export type Outcome =
  | { kind: Fate | 'restored'; work: Work }
  | { kind: 'refused'; problem: Problem }
  | { kind: 'working' }

interface Props {
  outcome: Outcome
  onUndo(ids: string[]): void
  onDismiss(): void
}

/** What was last done, at the foot of the page. It takes the focus, since the button that had it may be gone. */
export function OutcomeBar({ outcome, onUndo, onDismiss }: Props) {
  const language = usePageLanguage()
  const { say } = language
  const element = useRef<HTMLElement>(null)
  // biome-ignore lint/correctness/useExhaustiveDependencies: each outcome is news
  useEffect(() => element.current?.focus(), [outcome])
  const trashedIds = outcome.kind === 'trash' ? outcome.work.items.flatMap(({ id }) => id ?? []) : []

  return (
    <section class="wi-outcome" aria-label={say.removal.outcome} ref={element} tabIndex={-1}>
      <div class="wi-buttons">
        <div role="status">
          {outcome.kind === 'working' && say.removal.working}
          {outcome.kind === 'refused' && <Refused problem={outcome.problem} />}
          {'work' in outcome && (
            <p>
              {outcome.work.items.length > 0
                ? say.removal.done[outcome.kind](workText(outcome.work, language))
                : say.removal.nothingDone}{' '}
              {outcome.work.failed.length > 0 && say.removal.unfinished}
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
      {'work' in outcome && <Remarks work={outcome.work} />}
    </section>
  )
}
