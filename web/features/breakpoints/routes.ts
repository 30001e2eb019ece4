import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { type BodyOf, get, post, problemOf } from '../../api/client.ts'
import { useLanguage } from '../../i18n/language.ts'
import { explain } from '../../ui/notices.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { useWords } from './words.ts'

export type HitAnswer = BodyOf<'hits/{id}'>['answer']

export async function fetchTabContent(pastHits: number) {
  const [{ rules }, hits, { tasks }] = await Promise.all([
    get('breakpoints', {}),
    get('hits', { limit: pastHits }),
    get('tasks', {}),
  ])
  return { rules, hits, tasks }
}

export const addRule = (rule: BodyOf<'breakpoints'>) => post('breakpoints', {}, rule)

export const changeRule = (id: string, change: 'enable' | 'disable' | 'remove') =>
  post(`breakpoints/{id}/${change}`, { id }, {})

export const answerHit = (id: number, answer: HitAnswer, message = '') =>
  post('hits/{id}', { id: String(id) }, { answer, message: message.trim() || undefined })

/** Provides a function that fetches the tab's content again, without waiting for the event stream. */
export const ReloadContext = createContext<() => void>(() => {})

/** Returns a function that waits for a changing request, shows its error if it fails, and reloads the tab. */
export function useChange(): (request: Promise<unknown>) => Promise<void> {
  const { say } = useLanguage()
  const words = useWords()
  const toast = useToast()
  const reload = useContext(ReloadContext)
  return async (request) => {
    await request.catch((error) => {
      const problem = problemOf(error)
      toast(problem.code === 'not-held' ? { headline: words.tooLate, detail: problem.message } : explain(problem, say))
    })
    reload()
  }
}
