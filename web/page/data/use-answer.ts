import { useContext, useEffect, useMemo, useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import { coalesce, paced } from '../../api/coalesce.ts'
import { useLive } from '../../api/live.ts'
import type { Problem } from '../../api/types.ts'
import type { Detail } from '../../session/use-detail.ts'
import { ShownContext } from '../../ui/shown.ts'

export interface Answer<Question, Body> extends Detail<Body> {
  /** What `body` answers. */
  question?: Question
  /** Whether the answer to the present question has yet to come. */
  isBusy: boolean
}

interface Options<Body> {
  /** Whether to ask again when a log changes. */
  isLive?: boolean
  /** Whether this answer can go out of date with no log changing, as when a session falls idle. */
  ages?(body: Body): boolean
}

interface State<Question, Body> {
  body?: Body
  question?: Question
  problem?: Problem
  /** The question that last got an answer or a problem. */
  settled?: string
}

const AGEING_MS = 10_000

/**
 * Something about all sessions. One request is under way at a time, since the server cannot be told to drop one, and
 * an answer to a question that has since changed is thrown away. Without a question nothing is asked.
 */
export function useAnswer<Question extends object, Body>(
  question: Question | undefined,
  ask: (question: Question) => Promise<Body>,
  { isLive = true, ages }: Options<Body> = {},
): Answer<Question, Body> {
  const isShown = useContext(ShownContext)
  const [state, setState] = useState<State<Question, Body>>({})
  const key = JSON.stringify(question)
  const latest = useRef({ question, key, ask })
  latest.current = { question, key, ask }

  const { reload, follow } = useMemo(() => {
    const reload = coalesce(async () => {
      const { question, key, ask } = latest.current
      if (!question) return setState({})
      const outcome = await ask(question).then(
        (body) => ({ body, question, problem: undefined }),
        (error) => ({ problem: problemOf(error) }),
      )
      if (key !== latest.current.key) return
      // Beside a problem, an earlier answer stays only if it is to the same question.
      setState((old) => ({ ...(old.settled === key && old), ...outcome, settled: key }))
    })
    return { reload, follow: paced(reload) }
  }, [])

  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` stands for the question
  useEffect(() => void reload(), [key])

  // The stream starts afresh when the topics change, so a view that is shown again catches up.
  const outage = useLive(isShown ? [['sessions', 'true']] : [], ({ name }) => {
    if (name === 'sessions' && isShown && (isLive || state.problem?.code === 'unreachable')) follow()
  })

  const isAgeing = isShown && state.body !== undefined && ages?.(state.body)
  useEffect(() => {
    if (!isAgeing) return
    const timer = setInterval(() => document.hidden || follow(), AGEING_MS)
    return () => clearInterval(timer)
  }, [isAgeing, follow])

  const isBusy = key !== state.settled
  const problem = outage ?? (isBusy ? undefined : state.problem)
  return { body: state.body, question: state.question, problem, isBusy, reload }
}
