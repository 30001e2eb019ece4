// These hooks keep common kinds of state: a stored preference, a set and the time.

import { useEffect, useState } from 'preact/hooks'

/** Keeps a value in the browser's local storage. Where storage is switched off, it lasts for the visit. */
export function usePreference(name: string, fallback: string): [string, (value: string) => void] {
  const key = `workspace-inspector.${name}`
  const [value, setValue] = useState(() => withStorage(() => localStorage.getItem(key)) ?? fallback)
  const choose = (chosen: string) => {
    setValue(chosen)
    withStorage(() => localStorage.setItem(key, chosen))
  }
  return [value, choose]
}

export function withStorage<Result>(use: () => Result): Result | null {
  try {
    return use()
  } catch {
    return null
  }
}

/** Keeps a set that starts empty. Each change makes a new set. */
export function useSet(): [ReadonlySet<string>, (key: string, isIn: boolean) => void] {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set())
  return [keys, (key, isIn) => setKeys(new Set(isIn ? [...keys, key] : [...keys].filter((other) => other !== key)))]
}

const TICK_MS = 30_000

/** Returns the time, and renders again as it passes, for texts such as "today" and "in progress". */
export function useNow(tickMs = TICK_MS): number {
  const [, setTick] = useState(0)
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), tickMs)
    return () => clearInterval(timer)
  }, [tickMs])
  return Date.now()
}
