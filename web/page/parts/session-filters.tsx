// These filters choose sessions by their agent and their project.

import { get } from '../../api/client.ts'
import { useHealth } from '../../ui/health.tsx'
import { Icon } from '../../ui/Icon.tsx'
import type { Filters } from './address.ts'
import { SelectFilter, TextFilter } from './filters.tsx'
import { usePageLanguage } from './language.ts'
import { agentName } from './session-labels.tsx'
import { useQuery } from './use-query.tsx'

/** Picks the filters that `SessionFilters` sets, to pass them to a route. */
export const sessionFiltersIn = ({ agent, project, exactProject }: Filters) => ({ agent, project, exactProject })

export const hasSessionFilter = (filters: Filters) => Object.values(sessionFiltersIn(filters)).some(Boolean)

export function AgentFilter() {
  const { say } = usePageLanguage()
  const agents = useHealth()?.agents ?? []
  const titles = Object.fromEntries(agents.map(({ name }) => [name, agentName(name)]))
  return <SelectFilter name="agent" label={say.filters.agent} titles={{ '': say.filters.allAgents, ...titles }} />
}

export function ProjectFilter() {
  const { say, format } = usePageLanguage()
  // Listing the projects reads every session, so the list is renewed when it is used, and not at each change of a log.
  const { body, reload } = useQuery({}, () => get('projects', {}), { isLive: false })
  const titles = Object.fromEntries(body?.projects.map(({ folder, name }) => [folder, format.fileName(name)]) ?? [])
  return (
    <SelectFilter
      name="exactProject"
      label={say.filters.project}
      titles={{ '': say.filters.allProjects, ...titles }}
      onFocus={reload}
    />
  )
}

/** Shows the filters for an agent, for exactly one project, and for any part of a folder's path. */
export function SessionFilters() {
  const { say } = usePageLanguage()
  return (
    <>
      <AgentFilter />
      <ProjectFilter />
      <div class="wi-field">
        <Icon name="folder" />
        <TextFilter name="project" aria-label={say.filters.partOfPath} placeholder={say.filters.pathContains} />
      </div>
    </>
  )
}
