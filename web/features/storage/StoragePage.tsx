// This folder is the Storage page, which measures the agents' folders, deletes and cleans them up, and keeps the trash.

import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { get, problemOf } from '../../api/client.ts'
import type { OperationReport, StoredSession } from '../../api/types.ts'
import { localZone } from '../../i18n/time-zone.ts'
import { SelectFilter, TextFilter, useFilters } from '../../page/parts/filters.tsx'
import { Heading } from '../../page/parts/Heading.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { AgentFilter, ProjectFilter } from '../../page/parts/session-filters.tsx'
import { QueryStatus, useQuery } from '../../page/parts/use-query.tsx'
import { IconButton } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Warnings } from '../../ui/notices.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { DiskUse } from './DiskUse.tsx'
import { LargestSessions, MOST_SELECTED, SESSIONS_PER_PAGE } from './LargestSessions.tsx'
import { destinationOf } from './labels.ts'
import { type Outcome, OutcomeBar } from './OutcomeBar.tsx'
import { RemovalDialog } from './RemovalDialog.tsx'
import { measureStorage, type Removal, restoreFromTrash } from './routes.ts'
import { Suggestions } from './Suggestions.tsx'
import { TrashList } from './TrashList.tsx'

/** Shows what the agents' folders hold, and the ways to free some of it. */
export function StoragePage() {
  const { say } = usePageLanguage()
  const [selected, setSelected] = useState<StoredSession[]>([])
  const [removal, setRemoval] = useState<Removal>()
  const [outcome, setOutcome] = useState<Outcome>()
  const scroller = useRef<HTMLDivElement>(null)
  const answer = useMeasurement(selected.length > 0 || removal !== undefined)
  const { body, reload, filters } = answer
  const isTrashFiltered = Boolean(filters.agent || filters.exactProject || filters.q)
  const selectAllMatching = () =>
    get('storage', { ...filters, limit: MOST_SELECTED }).then(
      ({ largest }) => setSelected(largest),
      (error) => setOutcome({ kind: 'refused', problem: problemOf(error) }),
    )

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
    <>
      <Heading title={say.storage.title}>
        <AgentFilter />
        <IconButton
          icon={answer.isMeasuring ? 'running' : 'refresh'}
          label={say.storage.measure}
          onClick={answer.measure}
        />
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
                isFiltered={isTrashFiltered || Boolean(filters.until)}
                onSelect={setSelected}
                onSelectAll={selectAllMatching}
                onDelete={() => setRemoval({ route: 'delete', body: { ids: selected.map(({ id }) => id) } })}
              >
                <StorageFilters />
              </LargestSessions>
              <TrashList
                trash={body.trash}
                isFiltered={isTrashFiltered}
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
    </>
  )
}

const OLDER_THAN_DAYS = [7, 30, 90, 180, 365]

function StorageFilters() {
  const { say } = usePageLanguage()
  const ages = Object.fromEntries(OLDER_THAN_DAYS.map((days) => [`${days}d`, say.cleaning.age(days)]))
  return (
    <search class="wi-controls">
      <div class="wi-field wi-storage-words">
        <Icon name="search" />
        <TextFilter name="q" type="search" aria-label={say.largest.words} placeholder={say.largest.words} />
      </div>
      <ProjectFilter />
      <SelectFilter name="until" label={say.largest.age} titles={{ '': say.cleaning.age(0), ...ages }} />
    </search>
  )
}

/** Measures disk use again as the logs change, unless `isPaused`, since rows must not move while being selected. */
function useMeasurement(isPaused: boolean) {
  const [{ agent, exactProject, q, until, offset }] = useFilters()
  const filters = { agent, exactProject, q, until, timezone: localZone() }
  const isShown = useContext(ShownContext)
  const [isMeasuring, setIsMeasuring] = useState(false)
  // Other programs fill caches and empty the trash with no change to any log, so the answer can also expire.
  const answer = useQuery({ ...filters, offset, limit: SESSIONS_PER_PAGE }, measureStorage, {
    isLive: !isPaused,
    canExpire: () => !isPaused,
  })
  const measure = async () => {
    setIsMeasuring(true)
    await answer.reload()
    setIsMeasuring(false)
  }

  // biome-ignore lint/correctness/useExhaustiveDependencies: Only returning to the page should measure again.
  useEffect(() => {
    if (isShown && !answer.isBusy) answer.reload()
  }, [isShown])
  return { ...answer, filters, isMeasuring, measure }
}
