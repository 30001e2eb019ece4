import { get, post, type Query, Refusal } from '../../api/client.ts'
import { reportingProgress } from './indexing.ts'
import type { Chore, Storage, Trash, Work } from './storage-types.ts'

/** A request that only previews, until it is confirmed. */
export type Removal =
  | { route: 'delete'; body: { ids: string[]; recordOnly?: boolean; artifactsOnly?: boolean } }
  | { route: 'clean'; body: Chore }
  | { route: 'trash/empty'; body: { ids?: string[] } }

/** Keeps a request within the size of body that the server takes. */
const IDS_AT_ONCE = 200

async function work(route: string, body: object): Promise<Work> {
  try {
    return await (await reportingProgress(post(route, body))).json()
  } catch (error) {
    // Work that failed in part has an error's status, and still says what was done.
    if (error instanceof Refusal && 'items' in error.body) return error.body as unknown as Work
    throw error
  }
}

async function restore(ids: string[]): Promise<Work> {
  const first = await work('trash/restore', { ids: ids.slice(0, IDS_AT_ONCE) })
  if (ids.length <= IDS_AT_ONCE) return first
  const rest = await restore(ids.slice(IDS_AT_ONCE))
  return {
    ...first,
    bytes: first.bytes + rest.bytes,
    fileCount: first.fileCount + rest.fileCount,
    items: first.items.concat(rest.items),
    skipped: first.skipped.concat(rest.skipped),
    failed: first.failed.concat(rest.failed),
  }
}

export const housekeeping = {
  async measure(query: Query): Promise<{ storage: Storage; trash: Trash }> {
    const [storage, trash] = await Promise.all([get<Storage>('storage', query), get<Trash>('trash')])
    return { storage, trash }
  },
  preview: ({ route, body }: Removal) => work(route, body),
  /** Does what `preview` showed, or is refused with `plan-changed`. */
  confirm: ({ route, body }: Removal, preview: Work) => work(route, { ...body, force: true, plan: preview.plan }),
  restore,
}
