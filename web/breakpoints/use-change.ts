import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { problemOf } from '../api/client.ts'
import { useLanguage } from '../i18n/language.ts'
import { explain } from '../ui/notices.tsx'
import { useToast } from '../ui/Toast.tsx'
import { useWords } from './words.ts'

/** Fetches the tab's content again, sooner than the event stream would have it done. */
export const ReloadContext = createContext<() => void>(() => {})

/** Waits for a request that changes something, and then shows what came of it. */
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
