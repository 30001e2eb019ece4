// This folder holds the parts that the features' pages are built from. This file reads and writes the page's address,
// which says what is on show and with which filters.

import { useEffect, useState } from 'preact/hooks'
import { queryString } from '../../api/client.ts'
import type { Place } from '../../api/types.ts'

export const PAGES = ['search', 'sessions', 'active', 'usage', 'storage'] as const
export type PageName = (typeof PAGES)[number]

/** A page's filters have the same names as its route's parameters. */
export type Filters = Partial<Record<string, string>>

/** The URL's fragment names either one of the pages about all sessions, or one session. */
export interface Address {
  page?: PageName
  filters?: Filters
  session?: string
  place?: Place
  /** These are words to find in the session, starting at `place`. */
  find?: string
  /** This is the column to show when the window is too narrow for all of them. */
  view: 'sidebar' | 'page' | 'conversation' | 'panel'
  /** This is the fragment that the address was read from. */
  hash?: string
  /** True for the address that the page was loaded with. */
  isFirst?: boolean
}

export function linkTo(session: string, { place, find, view }: Partial<Address> = {}): string {
  const parameters = new URLSearchParams({ session })
  if (place) parameters.set('entry', String(place.entry ?? 'start'))
  if (place?.step) parameters.set('step', `${place.turn}.${place.step}`)
  if (place?.callId) parameters.set('call', place.callId)
  if (place?.part) parameters.set('part', place.part)
  if (place?.source) parameters.set('source', place.source)
  if (find) parameters.set('find', find)
  if (!place && view === 'panel') parameters.set('view', view)
  return `#${parameters}`
}

export const linkToPage = (page: PageName, filters: Filters = {}) => `#${queryString({ page, ...filters })}`

const readAddress = (isFirst: boolean): Address => ({ ...parseAddress(), hash: location.hash, isFirst })

function parseAddress(): Address {
  const parameters = new URLSearchParams(location.hash.slice(1))
  const page = PAGES.find((name) => name === parameters.get('page'))
  if (page) return { page, filters: Object.fromEntries(parameters), view: 'page' }

  const session = parameters.get('session')
  if (!session) return { view: 'sidebar' }

  const find = parameters.get('find') ?? undefined
  const entry = parameters.get('entry') ?? ''
  if (!/^(-?\d+|start)$/.test(entry)) {
    return { session, find, view: parameters.get('view') === 'panel' ? 'panel' : 'conversation' }
  }
  const [turn, step] = parameters.get('step')?.split('.').map(Number) ?? []
  const place: Place = {
    entry: entry === 'start' ? null : Number(entry),
    turn,
    step,
    callId: parameters.get('call'),
    part: (parameters.get('part') ?? undefined) as Place['part'],
    source: parameters.get('source') ?? undefined,
  }
  return { session, place, find, view: 'conversation' }
}

/**
 * Goes to a link, even if it is the present address, since the user may have scrolled away. Consecutive visits with the
 * same `series`, such as the keystrokes in one field, make one step in the browser's history.
 */
export function visit(link: string, series?: string): void {
  const isSameStep = location.hash === link || (series !== undefined && series === history.state?.series)
  history[isSameStep ? 'replaceState' : 'pushState']({ series }, '', link)
  dispatchEvent(new HashChangeEvent('hashchange'))
}

/** Returns the present address, which is a new object after each visit. */
export function useAddress(): Address {
  const [address, setAddress] = useState(() => readAddress(true))
  useEffect(() => {
    const update = () => setAddress(readAddress(false))
    addEventListener('hashchange', update)
    setAddress(readAddress(true)) // The address may have changed since the first render.
    return () => removeEventListener('hashchange', update)
  }, [])
  return address
}

/** Holds the filters that each page had when it was last shown. */
export type Visited = Partial<Record<PageName, Filters>>

export function useVisitedPages({ page, filters }: Address): Visited {
  const [visited] = useState<Visited>({})
  if (page) visited[page] = filters
  return visited
}
