import { useState } from 'preact/hooks'

/** State that this browser remembers. Where storage is switched off it lasts for the visit. */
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
