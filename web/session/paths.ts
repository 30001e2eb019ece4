export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')))
export const nameOf = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path

/** Agents on Windows write `c:\work`, and the server `C:/work`. */
const normalizeWindowsPath = (path: string) =>
  /^([a-z]:|\\)[\\/]/i.test(path) ? path.charAt(0).toUpperCase().concat(path.slice(1)).replaceAll('\\', '/') : path

/** Returns `path` relative to `root`, or undefined if it lies outside. */
export function pathWithin(root: string | null | undefined, path: string): string | undefined {
  const prefix = root && normalizeWindowsPath(root).replace(/\/?$/, '/')
  const whole = normalizeWindowsPath(path)
  return prefix && whole.startsWith(prefix) ? whole.slice(prefix.length) : undefined
}
