import { UNKNOWN } from '../i18n/formats.ts'
import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { Figure } from '../ui/Figure.tsx'
import { Icon } from '../ui/Icon.tsx'

/** For a session that its agent only lists. That is no fault, so it is told calmly, with what is known. */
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
