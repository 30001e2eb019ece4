import { get, post } from '../../api/client.ts'
import { useWords } from './words.ts'

/**
 * Returns a function that copies a session's own rules to the session that continues it, if that one's id is known. It
 * resolves to what the person must be told, or to nothing if the session has no such rule.
 */
export function useCarryOver(from: string): (to: string | undefined) => Promise<string | undefined> {
  const words = useWords().carryOver
  return async (to) => {
    try {
      if (to) {
        const { total } = await post('breakpoints/carry-over', {}, { from, to })
        return total > 0 ? words.followed(total) : undefined
      }
      const own = (await get('breakpoints', {})).rules.filter(({ enabled, session }) => enabled && session === from)
      return own.length > 0 ? words.leftBehind(own.length) : undefined
    } catch {
      return words.failed
    }
  }
}
