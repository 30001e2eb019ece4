import { post, problemOf } from '../../api/client.ts'
import { useLanguage } from '../../i18n/language.ts'
import { nameOf } from '../../session/paths.ts'
import { explain } from '../../ui/notices.tsx'
import { useToast } from '../../ui/Toast.tsx'

/** Returns a function that opens a file in its application, and reports the result in a toast. */
export function useOpener(): (path: string) => void {
  const { say, format } = useLanguage()
  const toast = useToast()
  const open = async (path: string, isConfirmed = false) => {
    const name = format.fileName(nameOf(path))
    try {
      await post('open', {}, { path, confirm: isConfirmed })
      toast({ headline: say.files.opened(name), isTransient: true })
    } catch (error) {
      const problem = problemOf(error)
      if (problem.code !== 'confirmation-needed') return toast(explain(problem, say))
      const action = { label: say.files.openAnyway, run: () => open(path, true) }
      toast({ headline: say.files.confirm(name), action })
    }
  }
  return (path) => open(path)
}
