// These notices say what a session's log does not hold.

import { UNKNOWN } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useSession } from '../../session/use-session.ts'
import { Figure } from '../../ui/figures.tsx'
import { Icon } from '../../ui/Icon.tsx'

/** Lists what this agent's logs cannot tell. It skips codes that only a newer server knows. */
export function LogLimits({ codes, isWindowAssumed }: { codes: string[]; isWindowAssumed: boolean }) {
  const { say } = useLanguage()
  const known = Object.entries(say.logLimits.codes).filter(([code]) => codes.includes(code))
  if (known.length === 0 && !isWindowAssumed) return null
  return (
    <details class="wi-blind-spots wi-detail">
      <summary>{say.logLimits.title}</summary>
      <ul>
        {known.map(([code, meaning]) => (
          <li key={code}>{meaning}</li>
        ))}
      </ul>
      {isWindowAssumed && <p>{say.context.assumedNote}</p>}
    </details>
  )
}

/** Shows what is known of a session that its agent lists without a transcript. That is not an error. */
export function NoTranscript({ children }: { children: string }) {
  const { say, format } = useLanguage()
  const { session } = useSession()
  const words = say.noTranscript
  const translated = new Map(Object.entries(words.statuses)).get(session?.agentStatus?.toLowerCase() ?? '')
  return (
    <div class="wi-notice" data-tone="calm">
      <Icon name="info" />
      <div>
        <p>{children}</p>
        {session && (
          <dl class="wi-figures">
            <Figure name="agent-status" label={words.status} value={translated ?? session.agentStatus ?? UNKNOWN} />
            <Figure name="created" label={words.created} value={format.time(session.createdAt)} />
            <Figure name="updated" label={words.updated} value={format.time(session.updatedAt)} />
          </dl>
        )}
      </div>
    </div>
  )
}
