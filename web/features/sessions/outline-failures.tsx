// These controls lead from the outline to the tool calls that failed.

import { get } from '../../api/client.ts'
import type { Place } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { IconButton } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'

export type Direction = 1 | -1

export const FAILURE_KEYS: Record<string, Direction | undefined> = { n: 1, p: -1 }

/** Stepping skips what was undone, as the outline's count does. */
export const holdsFailure = (entry: Entry) => entry.failedToolCount > 0 && !entry.undone

/** Finds the nearest entry with a failure after or before the one with `fromKey`, going round at the ends. */
export function neighbouringFailure(entries: Entry[], fromKey: string | undefined, direction: Direction) {
  const inOrder = direction === 1 ? entries : entries.toReversed()
  const from = inOrder.findIndex(({ key }) => key === fromKey)
  return inOrder.slice(from + 1).find(holdsFailure) ?? inOrder.find(holdsFailure)
}

/** Returns the place of the entry's first failed call or, if that cannot be had, of the entry itself. */
export async function firstFailureIn(id: string, entry: number): Promise<Place> {
  const answer = await get('sessions/{id}/tool-calls', { id, status: 'failed', entry, limit: 1 }).catch(() => undefined)
  return answer?.calls[0]?.place ?? { entry }
}

export function FailureMark({ count, tabIndex, onClick }: { count: number; tabIndex: number; onClick(): void }) {
  const { say, format } = useLanguage()
  const label = say.outline.failedCalls(count)
  return (
    <button
      type="button"
      class="wi-failure-mark"
      aria-label={label}
      title={label}
      tabIndex={tabIndex}
      onClick={onClick}
    >
      <span class="wi-chip" data-tone="alarm">
        <Icon name="close" />
        {format.count(count)}
      </span>
    </button>
  )
}

export function FailureStepper({ count, onStep }: { count: number; onStep(direction: Direction): void }) {
  const { say } = useLanguage()
  if (count === 0) return null
  return (
    <span class="wi-failure-stepper">
      <button type="button" class="wi-error" onClick={() => onStep(1)}>
        {say.outline.withFailures(count)}
      </button>
      <IconButton icon="previous" label={say.outline.previousFailure} onClick={() => onStep(-1)} />
      <IconButton icon="next" label={say.outline.nextFailure} onClick={() => onStep(1)} />
    </span>
  )
}
