export const parentOf = (path: string) => path.slice(0, Math.max(0, path.lastIndexOf('/')))
export const nameOf = (path: string) => path.split(/[\\/]/).findLast(Boolean) ?? path

/** `path` from `root` on, if it lies beneath it. */
export function pathWithin(root: string | null | undefined, path: string): string | undefined {
  const prefix = root?.replace(/\/?$/, '/')
  return prefix && path.startsWith(prefix) ? path.slice(prefix.length) : undefined
}
