// This folder shows a session's tool calls: their totals for each tool, and the list that each total leads to.

import { useRef, useState } from 'preact/hooks'
import { get } from '../../../api/client.ts'
import type { ToolTotals } from '../../../api/types.ts'
import { useLanguage } from '../../../i18n/language.ts'
import { useDetail } from '../../../session/use-detail.ts'
import { useSession } from '../../../session/use-session.ts'
import { FetchStatus, Placeholder } from '../../../ui/notices.tsx'
import { Section } from '../../../ui/Section.tsx'
import { ALL_CALLS, type CallFilters, CallList } from './CallList.tsx'
import { useCallWords } from './words.ts'

export function ToolCalls() {
  const { say } = useLanguage()
  const words = useCallWords()
  const { id } = useSession()
  const detail = useDetail(() => get('sessions/{id}/tools', { id }))
  const { tools = [], total } = detail.body ?? {}
  const [filters, setFilters] = useState(ALL_CALLS)
  const list = useRef<HTMLDivElement>(null)
  const show = (wanted: Partial<CallFilters>) => {
    setFilters({ ...ALL_CALLS, ...wanted })
    list.current?.focus({ preventScroll: true })
    list.current?.closest('section')?.scrollIntoView({ block: 'nearest' })
  }
  const hasCalls = total && total.calls > 0

  return (
    <>
      <Section name="tools" title={say.activity.tools}>
        <div class="wi-card">
          <FetchStatus of={detail} />
          {total?.calls === 0 && <Placeholder>{say.activity.noTools}</Placeholder>}
          {hasCalls && (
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
                  <ToolRow key={tool.name} name={tool.name ?? '?'} totals={tool} onShow={show} />
                ))}
              </tbody>
              <tfoot>
                <ToolRow name={say.activity.total} totals={total} onShow={show} />
              </tfoot>
            </table>
          )}
          {total && total.nonZeroExits > 0 && <p class="wi-detail">{words.failedNote}</p>}
        </div>
      </Section>
      {hasCalls && (
        <CallList
          cardRef={list}
          tools={tools.flatMap(({ name }) => name ?? [])}
          filters={filters}
          onChange={setFilters}
        />
      )}
    </>
  )
}

interface RowProps {
  name: string
  totals: ToolTotals
  onShow(filters: Partial<CallFilters>): void
}

function ToolRow({ name, totals, onShow }: RowProps) {
  const { format } = useLanguage()
  const { leadsTo } = useCallWords()
  const { calls, durationMs, tokens } = totals
  const failed = totals.failures + totals.nonZeroExits
  const link = (text: string, title: string, filters: Partial<CallFilters>) => (
    <button type="button" title={title} onClick={() => onShow({ tool: totals.name ?? '', ...filters })}>
      {text}
    </button>
  )
  return (
    <tr>
      <th scope="row" class="wi-text" title={name}>
        {name}
      </th>
      <td>{link(format.count(calls), leadsTo.calls, {})}</td>
      <td class={failed > 0 ? 'wi-error' : 'wi-faint'}>
        {failed > 0 ? link(format.count(failed), leadsTo.failed, { status: 'failed' }) : format.count(0)}
      </td>
      <td>{link(format.duration(durationMs), leadsTo.time, { sort: 'duration' })}</td>
      <td title={format.estimate(tokens)}>≈{format.compact(tokens)}</td>
    </tr>
  )
}
