/** Spells out what cannot be seen, since direction marks and the like could make a command read as another. */
export function revealed(text: string): string {
  const spelled = (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`
  return text.replace(/(?!\t|\r?\n)[\p{Cc}\p{Bidi_Control}\u200B\u2060\uFEFF]/gu, spelled)
}
