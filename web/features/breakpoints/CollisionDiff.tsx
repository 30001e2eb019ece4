import { useCallback, useEffect, useState } from 'preact/hooks'
import { get, problemOf } from '../../api/client.ts'
import type { Changes, Collision, Problem } from '../../api/types.ts'
import { Loading, ProblemNotice } from '../../ui/notices.tsx'
import { DiffView } from '../changes/DiffView.tsx'
import { useWords } from './words.ts'

/** Shows what the other session did to the file, in the entry in which it last changed it. */
export function CollisionDiff({ collision: { sessionId: id, place, path } }: { collision: Collision }) {
  const words = useWords().cause
  const [{ body, problem }, setOutcome] = useState<{ body?: Changes; problem?: Problem }>({})
  const load = useCallback(() => {
    get('sessions/{id}/changes', { id, entry: place.entry ?? undefined, path }).then(
      (changes) => setOutcome({ body: changes }),
      (error) => setOutcome({ problem: problemOf(error) }),
    )
  }, [id, place.entry, path])
  useEffect(load, [load])
  if (problem) return <ProblemNotice problem={problem} headline={words.diffFailed} onRetry={load} />
  if (!body) return <Loading />
  const [file] = body.files
  if (!file?.hunks?.length) return <p class="wi-detail">{words.noDiff}</p>
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box.
    <div class="wi-scroller wi-call-arguments" tabIndex={0}>
      <DiffView hunks={file.hunks} name={file.name} />
    </div>
  )
}
