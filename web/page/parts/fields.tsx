// The filters that several pages share.
import { useContext, useMemo } from 'preact/hooks'
import { Icon } from '../../ui/Icon.tsx'
import { HealthContext } from '../data/health.ts'
import { usePageLanguage } from '../words/language.ts'
import { localZone, useFilters } from './filters.ts'
import { agentName } from './names.ts'
import { TextFilter } from './TextFilter.tsx'

interface SelectProps {
  name: string
  label: string
  /** Titles by value. The empty value stands for no choice. */
  titles: Record<string, string>
}

function SelectFilter({ name, label, titles }: SelectProps) {
  const [filters, change] = useFilters()
  const value = filters[name] ?? ''
  // An address can name a value that is not on offer.
  const options = Object.hasOwn(titles, value) ? titles : { ...titles, [value]: value }
  return (
    <div class="wi-field wi-select">
      <select
        aria-label={label}
        value={value}
        onChange={({ currentTarget }) => change({ [name]: currentTarget.value })}
      >
        {Object.entries(options).map(([option, title]) => (
          <option key={option} value={option}>
            {title}
          </option>
        ))}
      </select>
      <Icon name="next" />
    </div>
  )
}

export function AgentFilter() {
  const { say } = usePageLanguage()
  const agents = useContext(HealthContext)?.agents ?? []
  const titles = Object.fromEntries(agents.map(({ name }) => [name, agentName(name)]))
  return <SelectFilter name="agent" label={say.filters.agent} titles={{ '': say.filters.allAgents, ...titles }} />
}

/** By agent and by project. */
export function SessionFilters() {
  const { say } = usePageLanguage()
  return (
    <>
      <AgentFilter />
      <div class="wi-field">
        <Icon name="folder" />
        <TextFilter name="project" aria-label={say.filters.project} placeholder={say.filters.anyProject} />
      </div>
    </>
  )
}

function zoneTitles(): Record<string, string> {
  const local = localZone()
  const others = ['UTC', ...Intl.supportedValuesOf('timeZone')].filter((zone) => zone !== local)
  return { '': local, ...Object.fromEntries(others.map((zone) => [zone, zone])) }
}

/** The first and the last day, and the time zone that they are in. */
export function DateFilters() {
  const { say } = usePageLanguage()
  const zones = useMemo(zoneTitles, [])
  return (
    <>
      {(['since', 'until'] as const).map((end) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: TextFilter is an input
        <label key={end} class="wi-field">
          <span class="wi-meta">{say.filters[end]}</span>
          <TextFilter name={end} type="date" max="9999-12-31" />
        </label>
      ))}
      <SelectFilter name="timezone" label={say.filters.timezone} titles={zones} />
    </>
  )
}
