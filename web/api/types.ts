// The API's types are generated from server/http/openapi.json by `npm run api-types`. This file passes them on, and
// adds the few that are derived from them. It must hold only types, since the bundle is built without generating.

import type {
  Place as ExactPlace,
  FileEvent,
  FilesEvent,
  HoldsEvent,
  Part,
  ProblemEvent,
  SessionEvent,
  WaitingSessions,
} from '../../build/api-types.d.ts'

export type * from '../../build/api-types.d.ts'

// These schemas' names are part of the API and cannot change, but are unclear out of context.
export type {
  Cutting as TextExcerpt,
  HoldsEvent as PausedCallsEvent,
  Report as OperationReport,
} from '../../build/api-types.d.ts'

/** The server gives places in full, but the panel can also point at a whole entry, a step, or one part of a step. */
export interface Place extends Partial<ExactPlace> {
  entry: ExactPlace['entry']
  /** This is a kind of part, or one half of a tool call. */
  part?: Part['kind'] | 'arguments' | 'result'
  /** This tells injected parts apart. */
  source?: string
}

/** OpenAPI 3.1 cannot describe the events of a stream, so this pairs their names with their schemas. */
export type LiveEvent =
  | { name: 'holds'; data: HoldsEvent }
  | { name: 'session'; data: SessionEvent }
  | { name: 'problem'; data: ProblemEvent }
  | { name: 'sessions'; data: object }
  | { name: 'files'; data: FilesEvent }
  | { name: 'file'; data: FileEvent }
  | { name: 'waiting'; data: WaitingSessions }
