import type { UsageGrouping, UsageReport, UsageRow, UsageTotals } from '../../../api/types.ts'
import { linkTo, linkToPage } from '../../../page/parts/address.ts'
import { useFilters } from '../../../page/parts/filters.tsx'
import { usePageLanguage } from '../../../page/parts/language.ts'
import { billText } from '../../../session/figures.ts'
import { Chip } from '../../../ui/inline.tsx'
import { Section } from '../../../ui/Section.tsx'
import { useShowMore } from '../../../ui/show-more.tsx'
import { isPeriod } from './axes.ts'
import { amountOf, type Measure, rowName } from './series.ts'

const FIRST_ROWS = 20
const TOKEN_KINDS = [
  ['uncachedInputTokens', 'uncachedInput'],
  ['cacheReadTokens', 'cacheRead'],
  ['cacheWriteTokens', 'cacheWrites'],
  ['outputTokens', 'output'],
] as const

export function UsageTable({ report, measure }: { report: UsageReport; measure: Measure }) {
  const { say } = usePageLanguage()

  const { by } = report
  const rows = isPeriod(by)
    ? report.rows.toReversed()
    : report.rows.toSorted((a, b) => amountOf(b, measure) - amountOf(a, measure))
  const [shown, more] = useShowMore(rows, FIRST_ROWS)
  return (
    <Section name="report-table" title={say.report.breakdown}>
      <div class="wi-card">
        {by === 'session' && <p class="wi-detail">{say.report.sessionTokens}</p>}
        <table class="wi-table">
          <thead>
            <tr>
              <th scope="col">{say.report.groupings[by]}</th>
              <th scope="col" data-from="medium">
                {say.activity.columns.calls}
              </th>
              {TOKEN_KINDS.map(([kind, label]) => (
                <th key={kind} scope="col" data-from="wide">
                  {say.usage[label]}
                </th>
              ))}
              <th scope="col">{say.report.measures.tokens}</th>
              <th scope="col">{say.report.measures.cost}</th>
            </tr>
          </thead>
          <tbody>
            {shown.map((row) => (
              <tr key={row.key ?? ''}>
                <th scope="row">
                  <RowName row={row} by={by} />
                </th>
                <Cells figures={row} />
              </tr>
            ))}
          </tbody>
          <tfoot>
            <tr>
              <th scope="row">{say.usage.total}</th>
              <Cells figures={report} />
            </tr>
          </tfoot>
        </table>
        {more}
      </div>
    </Section>
  )
}

function RowName({ row, by }: { row: UsageRow; by: UsageGrouping }) {
  const language = usePageLanguage()
  const { say, format } = language
  const { key, calls, deletedCalls } = row
  const name = rowName(row, by, language)
  const [filters] = useFilters()
  const links: Partial<Record<UsageGrouping, string>> =
    key === null
      ? {}
      : {
          session: deletedCalls < calls ? linkTo(key) : undefined,
          project: linkToPage('usage', { ...filters, by: 'session', exactProject: key }),
        }
  return (
    <div class="wi-report-name">
      <bdi class="wi-text" title={name}>
        {links[by] ? <a href={links[by]}>{name}</a> : name}
      </bdi>
      {by === 'project' && key !== null && (
        <bdi class="wi-text wi-meta" title={key}>
          {format.fileName(key)}
        </bdi>
      )}
      {deletedCalls > 0 && (
        <Chip title={say.report.deletedCalls(deletedCalls)}>
          {deletedCalls < calls ? say.report.partlyDeleted : say.report.deletedMark}
        </Chip>
      )}
    </div>
  )
}

function Cells({ figures }: { figures: UsageTotals }) {
  const language = usePageLanguage()
  const { format } = language
  return (
    <>
      <td data-from="medium">{format.count(figures.calls)}</td>
      {TOKEN_KINDS.map(([kind]) => (
        <td key={kind} class="wi-faint" data-from="wide" title={format.count(figures.tokens[kind])}>
          {format.compact(figures.tokens[kind])}
        </td>
      ))}
      <td title={format.count(figures.allTokens)}>{format.compact(figures.allTokens)}</td>
      <td>{billText(language, figures)}</td>
    </>
  )
}
