import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { type BodyOf, get, post, problemOf } from '../../api/client.ts'
import { useLanguage } from '../../i18n/language.ts'
import { explain } from '../../ui/notices.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { useWords } from './words.ts'

export type HitAnswer = BodyOf<'hits/{id}'>['answer']

export async function fetchTabContent(pastHits: number, folder: string | undefined) {
  const [list, hits, { tasks }] = await Promise.all([
    get('breakpoints', { folder }),
    get('hits', { limit: pastHits }),
    get('tasks', {}),
  ])
  return { list, hits, tasks }
}

export const addRule = (rule: BodyOf<'breakpoints'>) => post('breakpoints', {}, rule)

export const changeRule = (id: string, change: 'enable' | 'disable' | 'remove') =>
  post(`breakpoints/{id}/${change}`, { id }, {})

export const cancelStepping = (session: string | null, task: string | null) =>
  post('stepping/cancel', {}, session ? { session } : { task: task ?? undefined })

export const answerHit = (id: number, answer: HitAnswer, message = '') =>
  post('hits/{id}', { id: String(id) }, { answer, message: message.trim() || undefined })

/** Provides a function that fetches the tab's content again, without waiting for the event stream. */
export const ReloadContext = createContext<() => void>(() => {})

/** Returns a function that words a failed change. The usual words for an outage promise a retry, and none is made. */
export function useExplainFailure(): (error: unknown) => ReturnType<typeof explain> & { isUnsent: boolean } {
  const { say } = useLanguage()
  const words = useWords()
  return (error) => {
    const problem = problemOf(error)
    const isUnsent = ['unreachable', 'server-unavailable'].includes(problem.code)
    return { ...(isUnsent ? { headline: words.notSent, detail: '' } : explain(problem, say)), isUnsent }
  }
}

/** Returns a function that makes a changing request, shows its error if it fails, and reloads the tab. */
export function useChange(): (request: () => Promise<unknown>) => Promise<void> {
  const words = useWords()
  const explainFailure = useExplainFailure()
  const toast = useToast()
  const reload = useContext(ReloadContext)
  return async function change(request) {
    await request().catch((error) => {
      const { isUnsent, ...message } = explainFailure(error)
      toast({ ...message, action: isUnsent ? { label: words.sendAgain, run: () => change(request) } : undefined })
    })
    reload()
  }
}
