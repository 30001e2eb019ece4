// This folder talks to the server. This file makes the requests: a route's name decides the types of its parameters,
// body and answer, so a wrong route or field fails the type check.

import type { Problem, paths } from './types.ts'

/** Lists the routes that take a method, as openapi.json spells them but without `/api/v1/`. */
type Route<Method extends 'get' | 'post'> = {
  [Path in keyof paths]: Path extends `/api/v1/${infer Rest}`
    ? paths[Path] extends Record<Method, object>
      ? Rest
      : never
    : never
}[keyof paths]

type Operation<Path extends string, Method extends 'get' | 'post'> = paths[`/api/v1/${Path}` & keyof paths][Method]
type JsonOf<Message> = Message extends { content: { 'application/json': infer Body } } ? Body : never
type ResponseOf<Op> = Op extends { responses: { 200: infer Message } } ? JsonOf<Message> : never
type PathParameters<Op> = Op extends { parameters: { path: infer Given } } ? Given : unknown

/** Query values may also be text from the page's address, which the server checks. */
type QueryParameters<Op> = Op extends { parameters: { query?: infer Given } }
  ? [Given] extends [undefined]
    ? unknown
    : { [Name in keyof Given]: Given[Name] | string }
  : unknown

/** A GET route takes its path and query parameters in one object. */
export type ParametersOf<Path extends Route<'get'>> = PathParameters<Operation<Path, 'get'>> &
  QueryParameters<Operation<Path, 'get'>> &
  object

export type BodyOf<Path extends Route<'post'>> =
  Operation<Path, 'post'> extends { requestBody?: infer Message } ? JsonOf<Message> : never

/** The API is addressed relative to this script, which works both on the server's own port and behind DSH's proxy. */
const base = new URL('api/v1/', import.meta.url)

let token: string | null = null

export function setToken(value: string | null): void {
  token = value
}

/** The server answered with an error status. */
export class ApiError extends Error {
  readonly body: { error: Problem }

  constructor(body: { error: Problem }) {
    super(body.error.message)
    this.body = body
  }
}

/** Returns the server's error or, for any other failure, the code `unreachable`. */
export function problemOf(error: unknown): Problem {
  return error instanceof ApiError ? error.body.error : { code: 'unreachable', message: '' }
}

export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const headers = { ...init.headers, ...(token && { Authorization: `Bearer ${token}` }) }
  const response = await fetch(new URL(url, base), { ...init, headers })
  if (!response.ok) throw new ApiError(await response.json())
  return response
}

type Query = Record<string, string | number | boolean | undefined>

/** Builds a query string, leaving out values that are undefined or empty. */
export function queryString(query: Query): URLSearchParams {
  const given = Object.entries(query).filter(([, value]) => value !== undefined && value !== '')
  return new URLSearchParams(given.map(([name, value]) => [name, String(value)]))
}

/** Returns an address of the standalone page, which DSH's proxy serves too. */
export const pageUrl = (address: Query) => new URL(`../../#${queryString(address)}`, base).href

function fillPath(route: string, parameters: object): string {
  const values = new Map(Object.entries(parameters))
  return route.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(values.get(name)))
}

/** Fills in the route's placeholders, and puts the other parameters in the query string. */
function urlOf(route: string, parameters: object): string {
  const others = Object.entries(parameters).filter(([name]) => !route.includes(`{${name}}`))
  return `${fillPath(route, parameters)}?${queryString(Object.fromEntries(others))}`
}

/** Returns the whole response, for a route that answers with a file to download. */
export function getFile<Path extends Route<'get'>>(route: Path, parameters: ParametersOf<Path>): Promise<Response> {
  return request(urlOf(route, parameters))
}

export async function get<Path extends Route<'get'>>(
  route: Path,
  parameters: ParametersOf<Path>,
): Promise<ResponseOf<Operation<Path, 'get'>>> {
  return (await request(urlOf(route, parameters))).json()
}

export async function post<Path extends Route<'post'>>(
  route: Path,
  parameters: PathParameters<Operation<Path, 'post'>> & object,
  body: BodyOf<Path>,
): Promise<ResponseOf<Operation<Path, 'post'>>> {
  const init = { method: 'POST', headers: { 'Content-Type': 'application/json' }, body: JSON.stringify(body) }
  return (await request(fillPath(route, parameters), init)).json()
}

/** Saves a response as a file, under the name that the server gives. A plain link could not carry the token. */
export async function download(response: Response): Promise<void> {
  const name = /filename="(.+)"/.exec(response.headers.get('Content-Disposition') ?? '')?.[1] ?? ''
  const href = URL.createObjectURL(await response.blob())
  Object.assign(document.createElement('a'), { href, download: name }).click()
  setTimeout(() => URL.revokeObjectURL(href), 60_000)
}
