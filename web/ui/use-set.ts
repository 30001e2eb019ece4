import { useState } from 'preact/hooks'

/** A set that starts empty, and is a new one after each change. */
export function useSet(): [ReadonlySet<string>, (key: string, isIn: boolean) => void] {
  const [keys, setKeys] = useState<ReadonlySet<string>>(new Set())
  return [keys, (key, isIn) => setKeys(new Set(isIn ? [...keys, key] : [...keys].filter((other) => other !== key)))]
}
