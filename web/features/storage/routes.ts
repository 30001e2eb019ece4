import { ApiError, type BodyOf, get, type ParametersOf, post } from '../../api/client.ts'
import type { OperationReport } from '../../api/types.ts'
import { reportingProgress } from '../../page/parts/indexing.tsx'

/** A clean-up removes one kind of one agent's files. Without `keepDays`, the server uses its default. */
export type CleanUp = BodyOf<'clean'> & { agent: string }

/** A removal is a request that only gives a preview until it is confirmed. */
export type Removal =
  | { route: 'delete'; body: BodyOf<'delete'> }
  | { route: 'clean'; body: CleanUp }
  | { route: 'trash/empty'; body: BodyOf<'trash/empty'> }

/** Restoring this many ids at a time keeps each request within the server's limit on body size. */
const IDS_AT_ONCE = 200

const isReport = (body: object): body is OperationReport => 'items' in body

async function reportOf(request: Promise<OperationReport>): Promise<OperationReport> {
  try {
    return await reportingProgress(request)
  } catch (error) {
    // An operation that partly failed has an error status, but its body still reports what was done.
    if (error instanceof ApiError && isReport(error.body)) return error.body
    throw error
  }
}

export async function measureStorage(query: ParametersOf<'storage'>) {
  const { agent, exactProject, q } = query
  const [storage, trash] = await reportingProgress(
    Promise.all([get('storage', query), get('trash', { agent, exactProject, q })]),
  )
  return { storage, trash }
}

export const previewRemoval = ({ route, body }: Removal) => reportOf(post(route, {}, body))

/** Does exactly what `preview` showed. If the files have changed since, the server answers `plan-changed`. */
export const confirmRemoval = ({ route, body }: Removal, preview: OperationReport) =>
  reportOf(post(route, {}, { ...body, force: true, plan: preview.plan ?? undefined }))

export async function restoreFromTrash(ids: string[]): Promise<OperationReport> {
  const first = await reportOf(post('trash/restore', {}, { ids: ids.slice(0, IDS_AT_ONCE) }))
  if (ids.length <= IDS_AT_ONCE) return first
  const rest = await restoreFromTrash(ids.slice(IDS_AT_ONCE))
  return {
    ...first,
    bytes: first.bytes + rest.bytes,
    fileCount: first.fileCount + rest.fileCount,
    items: first.items.concat(rest.items),
    skipped: first.skipped.concat(rest.skipped),
    failed: first.failed.concat(rest.failed),
    warnings: first.warnings.concat(rest.warnings),
  }
}
