import { useEffect } from 'preact/hooks'
import type { ActiveDecision, OperationReport } from '../../api/types.ts'
import { type Address, linkTo } from '../../page/parts/address.ts'
import { Heading } from '../../page/parts/Heading.tsx'
import { usePageLanguage } from '../../page/parts/language.ts'
import { PAGE_SIZE } from '../../page/parts/Pager.tsx'
import { Origin, titleOf } from '../../page/parts/session-labels.tsx'
import { useQuery } from '../../page/parts/use-query.tsx'
import { FetchStatus, Placeholder } from '../../ui/notices.tsx'
import { DeletedSession, findInTrash } from '../storage/DeletedSession.tsx'
import { itemName } from '../storage/labels.ts'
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

async function lookUp(query: { typed: string }) {
  const [sessions, deleted] = await Promise.all([sessionsMatching(query), findInTrash(query.typed)])
  return { sessions, deleted }
}

interface Props {
  typed: string
  address: Address
  onRestored(report: OperationReport): void
}

/** Handles an id that no session has. It offers to restore a deleted one, goes to the one that fits, or lists several. */
export function SessionIdMatches({ typed, address, onRestored }: Props) {
  const language = usePageLanguage()
  const { say, format } = language
  const answer = useQuery({ typed }, lookUp, { canExpire: ({ deleted }) => Boolean(deleted) })
  const { sessions = [], deleted: inTrash } = answer.body ?? {}
  const deleted = sessions.length === 0 || inTrash?.id === typed ? inTrash : undefined
  const matches = deleted ? [] : sessions
  const only = matches.length === 1 ? matches[0]?.id : undefined
  useEffect(() => {
    if (only && only !== typed) location.replace(linkTo(only, address))
  }, [only, typed, address])

  return (
    <div class="wi-kept-page">
      <Heading title={deleted ? itemName(deleted, language) : typed} />
      <div class="wi-scroller">
        <div class="wi-page-body">
          <FetchStatus of={answer} />
          {deleted && <DeletedSession item={deleted} typed={typed} onRestored={onRestored} />}
          {answer.body && !deleted && matches.length === 0 && (
            <Placeholder>{say.problems['session-not-found']}</Placeholder>
          )}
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
