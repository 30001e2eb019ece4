import { useState } from 'preact/hooks'
import { get, problemOf } from '../../api/client.ts'
import type { OperationReport, Problem, TrashItem } from '../../api/types.ts'
import { linkTo } from '../../page/parts/address.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { Origin } from '../../page/parts/session-labels.tsx'
import { Button } from '../../ui/controls.tsx'
import { amountText } from './labels.ts'
import { RefusalNotice, ReportNotices } from './ReportNotices.tsx'
import { restoreFromTrash } from './routes.ts'

/** Finds the deleted session that has this id, or whose subagent has. The start or end of one id will do. */
export async function findInTrash(typed: string): Promise<TrashItem | undefined> {
  const sessions = (await get('trash', {})).items.filter(({ undoOf }) => !undoOf)
  const partial = sessions.filter(({ id }) => id.startsWith(typed) || id.endsWith(typed))
  const whole = sessions.find(({ id, subagentIds }) => id === typed || subagentIds.includes(typed))
  return whole ?? (partial.length === 1 ? partial[0] : undefined)
}

interface Props {
  item: TrashItem
  typed: string
  /** The session's view replaces this one, and shows what the report warns of. */
  onRestored(report: OperationReport): void
}

/** Stands at a deleted session's address, and offers to restore it. */
export function DeletedSession({ item, typed, onRestored }: Props) {
  const language = usePageLanguage()
  const { say, format } = language
  const [outcome, setOutcome] = useState<{ isWorking?: boolean; report?: OperationReport; problem?: Problem }>({})
  const restore = async () => {
    setOutcome({ isWorking: true })
    try {
      const report = await restoreFromTrash([item.id])
      setOutcome({ report })
      onRestored(report)
      if (typed !== item.id && !item.subagentIds.includes(typed)) location.replace(linkTo(item.id))
    } catch (error) {
      setOutcome({ problem: problemOf(error) })
    }
  }
  return (
    <>
      <div class="wi-card wi-stored wi-deleted">
        <div class="wi-stored-name">
          <p class="wi-name" role="status">
            {say.trash.holdsThis}
          </p>
          <p>
            <Origin of={item} />
          </p>
          <p class="wi-meta">
            {say.trash.deletedAt(format.time(item.deletedAt))} · {amountText(item, language)}
          </p>
        </div>
        <Button isPrimary onClick={outcome.isWorking ? undefined : restore}>
          {say.trash.restore}
        </Button>
      </div>
      {outcome.problem && <RefusalNotice problem={outcome.problem} />}
      {outcome.report && <ReportNotices report={outcome.report} />}
    </>
  )
}
