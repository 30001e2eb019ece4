import { useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import { IconButton } from '../../ui/IconButton.tsx'
import { Warnings } from '../../ui/notices.tsx'
import { housekeeping, type Removal } from '../data/housekeeping.ts'
import type { Holder, Work } from '../data/storage-types.ts'
import { AnswerStatus } from '../parts/AnswerStatus.tsx'
import { AgentFilter } from '../parts/fields.tsx'
import { Heading } from '../parts/Heading.tsx'
import { usePageLanguage } from '../words/language.ts'
import { DiskUse } from './DiskUse.tsx'
import { Largest } from './Largest.tsx'
import { type Outcome, OutcomeBar } from './OutcomeBar.tsx'
import { TitlesContext } from './Remarks.tsx'
import { RemovalDialog } from './RemovalDialog.tsx'
import { Suggestions } from './Suggestions.tsx'
import { TrashList } from './TrashList.tsx'
import { useMeasurement } from './use-measurement.ts'
import { fateOf } from './wording.ts'

/** What the agents' folders hold, and the ways to free some of it. */
export function StoragePage() {
  const { say } = usePageLanguage()
  const answer = useMeasurement()
  const { body, reload } = answer
  const [selected, setSelected] = useState<Holder[]>([])
  const [removal, setRemoval] = useState<Removal>()
  const [outcome, setOutcome] = useState<Outcome>()
  const scroller = useRef<HTMLDivElement>(null)
  const [titles] = useState(new Map<string, string | null>())
  for (const { id, title } of body ? [...body.trash.items, ...body.storage.largest] : []) titles.set(id, title)

  const finish = (result: Outcome) => {
    setOutcome(result)
    reload()
  }
  const onRemoved = (work: Work) => {
    if (removal?.route === 'delete') setSelected([])
    setRemoval(undefined)
    finish({ kind: fateOf(work), work })
  }
  const restore = (ids: string[]) => {
    setOutcome({ kind: 'working' })
    housekeeping.restore(ids).then(
      (work) => finish({ kind: 'restored', work }),
      (error) => finish({ kind: 'refused', problem: problemOf(error) }),
    )
  }
  const dismiss = () => {
    setOutcome(undefined)
    scroller.current?.focus()
  }
  const warnings = body ? [...body.storage.warnings, ...body.trash.warnings] : []

  return (
    <TitlesContext.Provider value={titles}>
      <Heading title={say.storage.title}>
        <AgentFilter />
        <IconButton icon={answer.isMeasuring ? 'running' : 'refresh'} label={say.storage.measure} onClick={reload} />
      </Heading>
      <div class="wi-scroller" ref={scroller} tabIndex={-1}>
        <div class="wi-page-body">
          <AnswerStatus of={answer} />
          <Warnings summary={say.serverWarnings(warnings.length)} warnings={warnings} />
          {body && (
            <>
              <DiskUse storage={body.storage} />
              <Suggestions storage={body.storage} onClean={(chore) => setRemoval({ route: 'clean', body: chore })} />
              <Largest
                storage={body.storage}
                selected={selected}
                onSelect={setSelected}
                onDelete={() => setRemoval({ route: 'delete', body: { ids: selected.map(({ id }) => id) } })}
              />
              <TrashList
                trash={body.trash}
                onRestore={outcome?.kind === 'working' ? undefined : restore}
                onRemove={(ids) => setRemoval({ route: 'trash/empty', body: { ids } })}
              />
            </>
          )}
        </div>
      </div>
      {outcome && <OutcomeBar outcome={outcome} onUndo={restore} onDismiss={dismiss} />}
      {removal && (
        <RemovalDialog
          removal={removal}
          onChange={setRemoval}
          onDone={onRemoved}
          onCancel={() => setRemoval(undefined)}
        />
      )}
    </TitlesContext.Provider>
  )
}
