// This folder is the Storage page, which measures the agents' folders, deletes and cleans them up, and keeps the trash.

import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { type ParametersOf, problemOf } from '../../api/client.ts'
import type { OperationReport, StoredSession } from '../../api/types.ts'
import { useFilters } from '../../page/parts/filters.tsx'
import { Heading } from '../../page/parts/Heading.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { AgentFilter } from '../../page/parts/session-filters.tsx'
import { QueryStatus, useQuery } from '../../page/parts/use-query.tsx'
import { IconButton } from '../../ui/controls.tsx'
import { Warnings } from '../../ui/notices.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { DiskUse } from './DiskUse.tsx'
import { LargestSessions, SESSIONS_PER_PAGE } from './LargestSessions.tsx'
import { destinationOf, trashItemName } from './labels.ts'
import { type Outcome, OutcomeBar } from './OutcomeBar.tsx'
import { RemovalDialog } from './RemovalDialog.tsx'
import { TitlesContext } from './ReportNotices.tsx'
import { measureStorage, type Removal, restoreFromTrash } from './routes.ts'
import { Suggestions } from './Suggestions.tsx'
import { TrashList } from './TrashList.tsx'

/** Shows what the agents' folders hold, and the ways to free some of it. */
export function StoragePage() {
  const language = usePageLanguage()
  const { say } = language
  const answer = useMeasurement()
  const { body, reload } = answer
  const [selected, setSelected] = useState<StoredSession[]>([])
  const [removal, setRemoval] = useState<Removal>()
  const [outcome, setOutcome] = useState<Outcome>()
  const scroller = useRef<HTMLDivElement>(null)
  const [titles] = useState(new Map<string, string | null>())
  for (const { id, title } of body ? [...body.trash.items, ...body.storage.largest] : []) titles.set(id, title)
  for (const item of body?.trash.items ?? []) if (item.undoOf) titles.set(item.id, trashItemName(item, language))

  const finish = (result: Outcome) => {
    setOutcome(result)
    reload()
  }
  const onRemoved = (report: OperationReport) => {
    if (removal?.route === 'delete') setSelected([])
    setRemoval(undefined)
    finish({ kind: destinationOf(report), report })
  }
  const restore = (ids: string[]) => {
    setOutcome({ kind: 'working' })
    restoreFromTrash(ids).then(
      (report) => finish({ kind: 'restored', report }),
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
          <QueryStatus of={answer} />
          <Warnings summary={say.serverWarnings(warnings.length)} warnings={warnings} />
          {body && (
            <>
              <DiskUse storage={body.storage} />
              <Suggestions
                storage={body.storage}
                onClean={(cleanUp) => setRemoval({ route: 'clean', body: cleanUp })}
              />
              <LargestSessions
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

/** Measures disk use only on request, since it walks every folder and rows must not move while being selected. */
function useMeasurement() {
  const [{ agent, offset }] = useFilters()
  const isShown = useContext(ShownContext)
  const [isMeasuring, setIsMeasuring] = useState(false)
  const measure = (query: ParametersOf<'storage'>) => {
    setIsMeasuring(true)
    return measureStorage(query).finally(() => setIsMeasuring(false))
  }
  const answer = useQuery({ agent, offset, limit: SESSIONS_PER_PAGE }, measure, { isLive: false })

  // biome-ignore lint/correctness/useExhaustiveDependencies: Only returning to the page should measure again.
  useEffect(() => {
    if (isShown && !answer.isBusy) answer.reload()
  }, [isShown])
  return { ...answer, isMeasuring }
}
