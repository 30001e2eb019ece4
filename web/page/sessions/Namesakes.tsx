import { useEffect } from 'preact/hooks'
import { FetchStatus, Placeholder } from '../../ui/notices.tsx'
import { type Address, linkTo } from '../address.ts'
import { routes } from '../data/routes.ts'
import type { Candidate } from '../data/types.ts'
import { useAnswer } from '../data/use-answer.ts'
import { Heading } from '../parts/Heading.tsx'
import { Origin } from '../parts/labels.tsx'
import { titleOf } from '../parts/names.ts'
import { PAGE_SIZE } from '../parts/Pager.tsx'
import { usePageLanguage } from '../words/language.ts'

/** By the command line's rule. The routes take only whole ids, and this one has the lightest list of them. */
async function sessionsFitting({ typed }: { typed: string }): Promise<Candidate[]> {
  const { candidates } = await routes.active({})
  const atEitherEnd = candidates.filter(({ id }) => id.startsWith(typed) || id.endsWith(typed))
  if (atEitherEnd.length > 0) return atEitherEnd
  return candidates.filter(({ id }) => id.startsWith(typed, id.indexOf('-') + 1))
}

/** For an id that no session has: goes to the one that it is a part of, or lists them if there are several. */
export function Namesakes({ typed, address }: { typed: string; address: Address }) {
  const language = usePageLanguage()
  const { say, format } = language
  const answer = useAnswer({ typed }, sessionsFitting, { isLive: false })
  const fitting = answer.body ?? []
  const only = fitting.length === 1 ? fitting[0]?.id : undefined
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
          {fitting.length > 1 && (
            <>
              <p>{say.sessions.ambiguous(fitting.length, fitting.length > PAGE_SIZE)}</p>
              <ul class="wi-card wi-flush wi-results">
                {fitting.slice(0, PAGE_SIZE).map((session) => (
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
