import { useEffect, useState } from 'preact/hooks'
import { get, problemOf } from '../../api/client.ts'
import type { ExportPreview, HiddenValue, Problem } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { Loading, ProblemNotice } from '../../ui/notices.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import type { ExportRequest } from './use-download.ts'
import { useShareWords } from './words.ts'

/** A preview reads the whole log, so it waits until the user has stopped ticking turns. */
const DELAY_MS = 250

/** An answer for other choices is never returned, since it would misstate what the file will hold. */
function usePreview({ format, entries }: ExportRequest) {
  const { id, update } = useSession()
  const [attempt, setAttempt] = useState(0)
  const [answer, setAnswer] = useState<{ asked: string; body?: ExportPreview; problem?: Problem }>()
  const asked = `${format} ${entries} ${attempt}`
  // biome-ignore lint/correctness/useExhaustiveDependencies: It is fetched again for each new turn, not each new line.
  useEffect(() => {
    let isWanted = true
    const timer = setTimeout(async () => {
      const outcome = await get('sessions/{id}/export-preview', { id, format, entries }).then(
        (body) => ({ body }),
        (error) => ({ problem: problemOf(error) }),
      )
      if (isWanted) setAnswer({ asked, ...outcome })
    }, DELAY_MS)
    return () => {
      isWanted = false
      clearTimeout(timer)
    }
  }, [asked, update?.outline.total, update?.outline.settled])
  return { ...(answer?.asked === asked ? answer : undefined), retry: () => setAttempt(attempt + 1) }
}

/** Lists what redaction will hide in an export. */
export function HiddenValues({ request }: { request: ExportRequest }) {
  const words = useShareWords()
  const { body, problem, retry } = usePreview(request)
  const [shown, more] = useShowMore(body?.hidden ?? [], 20)
  if (problem) return <ProblemNotice problem={problem} onRetry={retry} />
  if (!body) return <Loading />
  return (
    <>
      <p role="status">{body.total > 0 ? words.summary(body.total, body.occurrences) : words.nothingFound}</p>
      {body.total > 0 && (
        <div class="wi-card wi-flush">
          {shown.map((value, i) => (
            <HiddenRow key={String(i)} {...value} />
          ))}
          {more}
        </div>
      )}
      <p class="wi-detail">{words.caveat}</p>
    </>
  )
}

function HiddenRow({ kind, count, hint, before, after, place }: HiddenValue) {
  const { say } = useLanguage()
  const words = useShareWords()
  const { read } = useNavigation()
  const { outline } = useSession()
  const kinds: Record<string, string | undefined> = words.kinds
  const entry = outline.entryAt(place?.entry ?? null)
  const content = (
    <>
      <span>{kinds[kind] ?? kind}</span>
      <span class="wi-meta">{joinWithDots([words.times(count), entry && say.turn(entry.turn)])}</span>
      <code>
        {before.trimStart()}
        <mark>{hint}</mark>
        {after}
      </code>
    </>
  )
  return place ? (
    <button type="button" class="wi-row wi-hidden-value" onClick={() => read(place)}>
      {content}
    </button>
  ) : (
    <div class="wi-hidden-value">{content}</div>
  )
}
