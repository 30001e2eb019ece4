import type { Checkpoint } from './checkpoint-types.ts'
import type { Cost, FullEntry, ModelCall, Preview, ToolTotals, TouchedFile, WindowContent } from './detail-types.ts'
import type { Health, Listing, OutlineEntry, Problem } from './types.ts'

/** Beside this script, which holds on the server's own port and beneath DSH's alike. */
const base = new URL('api/v1/', import.meta.url)

let token: string | null = null

export function setToken(value: string | null): void {
  token = value
}

export class Refusal extends Error {
  readonly body: { error: Problem }

  constructor(body: { error: Problem }) {
    super(body.error.message)
    this.body = body
  }
}

/** What the server said or, for any other failure, that it could not be reached. */
export function problemOf(error: unknown): Problem {
  return error instanceof Refusal ? error.body.error : { code: 'unreachable', message: '' }
}

export async function request(path: string, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) }
  const response = await fetch(new URL(path, base), { ...init, headers })
  if (!response.ok) throw new Refusal(await response.json())
  return response
}

export type Query = Record<string, string | number | boolean | undefined>

/** Leaves out what is empty. */
export function parametersOf(query: Query): URLSearchParams {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '')
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]))
}

export async function get<Body>(path: string, query: Query = {}): Promise<Body> {
  return (await request(`${path}?${parametersOf(query)}`)).json()
}

export const post = (path: string, body: object) =>
  request(path, { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) })

export const about = (id: string, what: string) => `sessions/${encodeURIComponent(id)}/${what}`

export const api = {
  health: () => get<Health>('health'),
  outline: (id: string, offset: number) => get<{ entries: OutlineEntry[] }>(about(id, 'outline'), { offset }),
  entry: (id: string, index: number | null, wholeParts: number[]) =>
    get<FullEntry>(about(id, `entries/${index ?? 'start'}`), { whole: wholeParts.join() }),
  window: (id: string, limit: number) => get<WindowContent>(about(id, 'window'), { limit }),
  calls: (id: string, offset: number) => get<{ calls: ModelCall[] }>(about(id, 'calls'), { offset }),
  cost: (id: string, limit: number) => get<Cost>(about(id, 'cost'), { limit }),
  tools: (id: string) => get<{ tools: ToolTotals[]; total: ToolTotals }>(about(id, 'tools')),
  touchedFiles: (id: string) => get<{ files: TouchedFile[] }>(about(id, 'files')),
  checkpoint: (id: string) => get<Checkpoint>(about(id, 'checkpoint')),
  export: (id: string, format: 'markdown' | 'json') => request(about(id, `export?format=${format}`)),
  preview: (path: string) => get<Preview>('preview', { path }),
  files: (path: string, offset: number, hidden: boolean) => get<Listing>('files', { path, offset, hidden }),
  open: (path: string, confirm: boolean) => post('open', { path, confirm }),
}
