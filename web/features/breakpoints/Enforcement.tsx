// These parts say whether anything enforces the rules. A rule is only checked if the agent asks before each call.

import type { Enforcement, RuleList } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { agentName } from '../../session/agents.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { CopyButton } from '../../ui/code/CopyButton.tsx'
import { escapeInvisible } from '../../ui/facts.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { ServerText } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { useWords } from './words.ts'

/** Returns the agent of the session on show. A new session has no log yet, but its host knows. */
function useOwnAgent(): string | undefined {
  const { onlyAgent } = useNavigation()
  return useSession().session?.agent ?? onlyAgent
}

/** Says how sure it is that this session's next call will be checked. A hook that never asked may lack approval. */
export function useCertainty(enforcement: Enforcement[]): 'enforced' | 'unconfirmed' | 'unenforced' {
  const agent = useOwnAgent()
  if (!agent) return 'unconfirmed'
  const own = enforcement.find((each) => each.agent === agent)
  if (own?.state !== 'hooked') return 'unenforced'
  return own.lastAskedAt === null ? 'unconfirmed' : 'enforced'
}

/** Warns if every call is denied, or if no rule applies to the session on show. */
export function EnforcementNotices({ list: { deniesAll, enforcement } }: { list: RuleList }) {
  const words = useWords().enforcement
  const agent = useOwnAgent()
  const own = enforcement.find((each) => each.agent === agent)
  return (
    <>
      {deniesAll && (
        <div class="wi-notice wi-denies-all" role="alert" data-tone="alarm">
          <Icon name="warning" tone="alarm" />
          <div>
            <p class="wi-name">{words.deniesAll}</p>
            <p class="wi-detail">{words.mendConfig}</p>
            <ServerText>{deniesAll}</ServerText>
          </div>
        </div>
      )}
      {agent && own?.state !== 'hooked' && (
        <div class="wi-notice wi-unenforced" role="status">
          <Icon name="warning" tone="caution" />
          <div>
            <p class="wi-name">{own?.state === 'bad-settings' ? words.maybeNotHere : words.notHere}</p>
            {own ? <Remedy of={own} /> : <p class="wi-detail">{words.hasNoHook(agentName(agent))}</p>}
          </div>
        </div>
      )}
    </>
  )
}

/** Lists the agents that are used on this machine, starting with that of the session on show. */
export function HookedAgents({ enforcement }: { enforcement: Enforcement[] }) {
  const { format } = useLanguage()
  const words = useWords().enforcement
  const agent = useOwnAgent()
  const shown = [
    ...enforcement.filter((each) => each.agent === agent),
    ...enforcement.filter((each) => each.agent !== agent && (each.used || each.lastAskedAt !== null)),
  ]
  if (shown.length === 0) return null
  return (
    <Section name="hooked-agents" title={words.title}>
      <ul class="wi-card wi-flush">
        {shown.map((each) => (
          <li key={each.agent}>
            <p>
              <span class="wi-name">{agentName(each.agent)}</span>
              <Chip tone={each.state === 'hooked' ? 'good' : 'caution'}>{words.states[each.state]}</Chip>
              <span class="wi-meta">
                {each.lastAskedAt === null ? words.neverAsked : words.asked(format.time(each.lastAskedAt))}
              </span>
            </p>
            {each.agent !== agent && <Remedy of={each} />}
            {each.state === 'hooked' && each.lastAskedAt === null && each.file && (
              <p class="wi-detail">{words.mayNeedApproval}</p>
            )}
          </li>
        ))}
      </ul>
    </Section>
  )
}

/** Says why an agent does not ask, and what to do about it. */
function Remedy({ of: { agent, state, file, command } }: { of: Enforcement }) {
  const words = useWords().enforcement
  if (state === 'hooked') return null
  return (
    <>
      <p class="wi-detail">{words.remedies[state](agentName(agent), escapeInvisible(file ?? ''))}</p>
      {command && (
        <p class="wi-remedy">
          <code>{command}</code>
          <CopyButton text={command} />
        </p>
      )}
    </>
  )
}
