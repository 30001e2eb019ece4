import type { AgentStorage, Storage } from '../../api/types.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { agentName } from '../../page/parts/session-labels.tsx'
import { percentOf } from '../../session/figures.ts'
import { Figure, Shares } from '../../ui/figures.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'

const CATEGORIES: (keyof AgentStorage['categories'])[] = [
  'sessions',
  'artifacts',
  'attachments',
  'cache',
  'logs',
  'crashes',
  'stale',
  'other',
]

/** Shows the totals, and a stacked bar for each agent. The bars share one scale. */
export function DiskUse({ storage }: { storage: Storage }) {
  const { say, format } = usePageLanguage()
  const agents = storage.agents.filter(({ fileCount }) => fileCount > 0).sort((a, b) => b.bytes - a.bytes)
  const size = (name: 'total' | 'freeable' | 'trashed', bytes: number) => (
    <Figure
      name={`storage-${name}`}
      label={say.storage[name]}
      value={format.size(bytes)}
      hint={say.removal.bytes(bytes)}
    />
  )
  return (
    <>
      <dl class="wi-report-totals">
        {size('total', storage.bytes)}
        <Figure name="storage-files" label={say.storage.fileCount} value={format.count(storage.fileCount)} />
        {size('freeable', storage.freeable.bytes)}
        {size('trashed', storage.trash.bytes)}
      </dl>
      <Section name="disk-use" title={say.storage.byAgent}>
        <div class="wi-card">
          {agents.length === 0 && <Placeholder>{say.storage.empty}</Placeholder>}
          {agents.map((agent) => (
            <AgentBar key={agent.name} agent={agent} longest={agents[0]?.bytes ?? 0} />
          ))}
        </div>
      </Section>
    </>
  )
}

function AgentBar({ agent, longest }: { agent: AgentStorage; longest: number }) {
  const { say, format } = usePageLanguage()
  const home = format.fileName(agent.home)
  const shares = CATEGORIES.filter((category) => agent.categories[category].fileCount > 0).map((category) => {
    const { bytes, fileCount } = agent.categories[category]
    const label = say.storage.categories[category]
    return {
      name: `disk-${category}`,
      label,
      amount: bytes,
      value: format.size(bytes),
      note: say.storage.files(fileCount),
    }
  })
  return (
    <div class="wi-agent-bar" style={{ '--wi-length': `${percentOf(agent.bytes, longest) ?? 0}%` }}>
      <p>
        <span class="wi-name">{agentName(agent.name)}</span>
        <bdi class="wi-text wi-meta" title={home}>
          {home}
        </bdi>
        <span class="wi-name">{format.size(agent.bytes)}</span>
      </p>
      <Shares shares={shares} />
    </div>
  )
}
