import { get, type ParametersOf } from '../../api/client.ts'
import { reportingProgress } from '../../page/parts/indexing.tsx'

/** Lists the sessions, with subagents under their parents. It waits for the index. */
export const fetchSessions = (query: ParametersOf<'sessions'>) =>
  reportingProgress(get('sessions', { ...query, nested: true }))

/** Lists the sessions that have been indexed so far, without waiting for the others. */
export const fetchIndexedSoFar = (query: ParametersOf<'sessions'>) =>
  get('sessions', { ...query, nested: true, wait: false })

/** Lists the active sessions, and why each session is shown or hidden. */
export const fetchActive = (query: ParametersOf<'active'>) =>
  reportingProgress(get('active', { ...query, explain: true }))
