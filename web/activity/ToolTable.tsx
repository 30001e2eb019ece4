import { api } from '../api/client.ts'
import type { ToolTotals } from '../api/detail-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { useDetail } from '../session/use-detail.ts'
import { useSession } from '../session/use-session.ts'
import { FetchStatus, Placeholder } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'

export function ToolTable() {
  const { say } = useLanguage()
  const { id } = useSession()
  const detail = useDetail(() => api.tools(id))
  const { tools, total } = detail.body ?? {}
  return (
    <Section name="tools" title={say.activity.tools}>
      <div class="wi-card">
        <FetchStatus of={detail} />
        {total?.calls === 0 && <Placeholder>{say.activity.noTools}</Placeholder>}
        {tools && total && total.calls > 0 && (
          <table class="wi-table">
            <thead>
              <tr>
                {Object.values(say.activity.columns).map((title) => (
                  <th key={title} scope="col">
                    {title}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {tools.map((tool) => (
                <Row key={tool.name} name={tool.name ?? '?'} totals={tool} />
              ))}
            </tbody>
            <tfoot>
              <Row name={say.activity.total} totals={total} />
            </tfoot>
          </table>
        )}
        {total && total.nonZeroExits > 0 && <p class="wi-detail">{say.activity.nonZeroExits(total.nonZeroExits)}</p>}
      </div>
    </Section>
  )
}

function Row({ name, totals: { calls, failures, durationMs, tokens } }: { name: string; totals: ToolTotals }) {
  const { format } = useLanguage()
  return (
    <tr>
      <th scope="row" class="wi-text" title={name}>
        {name}
      </th>
      <td>{format.count(calls)}</td>
      <td class={failures > 0 ? 'wi-error' : 'wi-faint'}>{format.count(failures)}</td>
      <td>{format.duration(durationMs)}</td>
      <td title={format.estimate(tokens)}>≈{format.compact(tokens)}</td>
    </tr>
  )
}
