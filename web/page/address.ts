import { useEffect, useState } from 'preact/hooks'
import type { Place } from '../api/detail-types.ts'

/** What the page's fragment says. */
export interface Address {
  session?: string
  place?: Place
  /** What a window that is too narrow for all three columns shows. */
  view: 'sessions' | 'conversation' | 'panel'
}

export function linkTo(session: string, { place, view }: Partial<Address> = {}): string {
  const parameters = new URLSearchParams({ session })
  if (place) parameters.set('entry', String(place.entry ?? 'start'))
  if (place?.step) parameters.set('step', `${place.turn}.${place.step}`)
  if (place?.callId) parameters.set('call', place.callId)
  if (view === 'conversation') parameters.set('view', view)
  return `#${parameters}`
}

function readAddress(): Address {
  const parameters = new URLSearchParams(location.hash.slice(1))
  const session = parameters.get('session')
  if (!session) return { view: 'sessions' }

  const entry = parameters.get('entry') ?? ''
  if (!/^(\d+|start)$/.test(entry)) {
    return { session, view: parameters.get('view') === 'conversation' ? 'conversation' : 'panel' }
  }
  const [turn, step] = parameters.get('step')?.split('.').map(Number) ?? []
  const place = { entry: entry === 'start' ? null : Number(entry), turn, step, callId: parameters.get('call') }
  return { session, place, view: 'conversation' }
}

/** Also when it is the address already: the user may have scrolled away from there. */
export function visit(link: string): void {
  if (location.hash === link) dispatchEvent(new HashChangeEvent('hashchange'))
  else location.hash = link
}

/** A new object after each visit. */
export function useAddress(): Address {
  const [address, setAddress] = useState(readAddress)
  useEffect(() => {
    const update = () => setAddress(readAddress())
    addEventListener('hashchange', update)
    return () => removeEventListener('hashchange', update)
  }, [])
  return address
}
