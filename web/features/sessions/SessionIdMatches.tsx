import { useEffect } from 'preact/hooks'
import type { ActiveDecision } from '../../api/types.ts'
import { type Address, linkTo } from '../../page/parts/address.ts'
import { Heading } from '../../page/parts/Heading.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { PAGE_SIZE } from '../../page/parts/Pager.tsx'
import { Origin, titleOf } from '../../page/parts/session-labels.tsx'
import { useQuery } from '../../page/parts/use-query.tsx'
import { FetchStatus, Placeholder } from '../../ui/notices.tsx'
import { fetchActive } from './routes.ts'

/**
 * Finds the sessions that a partial id matches, by the command line's rule. The routes take only whole ids, and
 * `/active` has the smallest list of all of them.
 */
async function sessionsMatching({ typed }: { typed: string }): Promise<ActiveDecision[]> {
  const candidates = (await fetchActive({})).candidates ?? []
  const atEitherEnd = candidates.filter(({ id }) => id.startsWith(typed) || id.endsWith(typed))
  if (atEitherEnd.length > 0) return atEitherEnd
  return candidates.filter(({ id }) => id.startsWith(typed, id.indexOf('-') + 1))
}

/** Handles an id that no session has: it goes to the one session whose id contains it, or lists several. */
export function SessionIdMatches({ typed, address }: { typed: string; address: Address }) {
  const language = usePageLanguage()
  const { say, format } = language
  const answer = useQuery({ typed }, sessionsMatching, { isLive: false })
  const matches = answer.body ?? []
  const only = matches.length === 1 ? matches[0]?.id : undefined
  useEffect(() => {
    if (only && only !== typed) location.replace(linkTo(only, address))
  }, [only, typed, address])

  return (
    <div class="wi-kept-page">
      <Heading title={typed} />
      <div class="wi-scroller">
        <div class="wi-page-body">
          <FetchStatus of={answer} />
          {answer.body?.length === 0 && <Placeholder>{say.problems['session-not-found']}</Placeholder>}
          {matches.length > 1 && (
            <>
              <p>{say.sessions.ambiguous(matches.length, matches.length > PAGE_SIZE)}</p>
              <ul class="wi-card wi-flush wi-results">
                {matches.slice(0, PAGE_SIZE).map((session) => (
                  <li key={session.id}>
                    <a class="wi-result" href={linkTo(session.id, address)}>
                      <bdi class="wi-text wi-name">{titleOf(session, language)}</bdi>
                      <time class="wi-meta">{format.time(session.updatedAt)}</time>
                      <p class="wi-snippet" data-field="id">
                        {session.id}
                      </p>
                      <Origin of={session} />
                    </a>
                  </li>
                ))}
              </ul>
            </>
          )}
        </div>
      </div>
    </div>
  )
}
