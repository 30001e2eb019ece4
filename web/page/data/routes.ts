import { get, parametersOf, type Query, request } from '../../api/client.ts'
import { reportingProgress } from './indexing.ts'
import type { Active, Hit, Report, Sessions } from './types.ts'

const getIndexed = <Body>(path: string, query: Query) => reportingProgress(get<Body>(path, query))

/** The routes that span all sessions. Each waits for the index, except `sessionsSoFar`. */
export const routes = {
  sessions: (query: Query) => getIndexed<Sessions>('sessions', { ...query, nested: true }),
  sessionsSoFar: (query: Query) => get<Sessions>('sessions', { ...query, nested: true, wait: false }),
  active: (query: Query) => getIndexed<Active>('active', { ...query, explain: true }),
  search: (query: Query) => getIndexed<{ hits: Hit[]; total: number }>('search', query),
  usage: (query: Query) => getIndexed<Report>('usage', query),
  usageCsv: (query: Query) => request(`usage?${parametersOf({ ...query, format: 'csv' })}`),
}
