// This file keeps where the user was in a long view, for each step of the browser's history, so that a reload or Back
// returns there. The history holds only a step's id, since browsers limit how often it may be written.

import { withStorage } from '../../ui/state.ts'

const STORAGE_KEY = 'workspace-inspector.positions'
const MAX_POSITIONS = 100

const positions = new Map<string, unknown>(
  withStorage(() => [...JSON.parse(sessionStorage.getItem(STORAGE_KEY) ?? '')]),
)
let isStoreDue = false

function keyOf(view: string): string {
  if (!history.state?.id) history.replaceState({ ...history.state, id: String(Math.random()) }, '')
  return `${history.state.id} ${view}`
}

function store(): void {
  isStoreDue = false
  withStorage(() => sessionStorage.setItem(STORAGE_KEY, JSON.stringify([...positions].slice(-MAX_POSITIONS))))
}

export function keptPosition<Position>(view: string): Position | undefined {
  return positions.get(keyOf(view)) as Position | undefined
}

/** `hash` is the fragment that the view was drawn for. Once the address has moved on, the position is of no use. */
export function keepPosition<Position>(view: string, position: Position, hash = location.hash): void {
  if (hash !== location.hash) return
  const key = keyOf(view)
  positions.delete(key) // Adding it again keeps the map in order of use.
  positions.set(key, position)
  if (!isStoreDue) setTimeout(store, 500)
  isStoreDue = true
}

addEventListener('pagehide', store)
