// These helpers show text that came from an agent, with nothing in it hidden.

import type { ComponentChildren } from 'preact'

/** Renders one row of a `<dl class="wi-facts">`, or nothing if the value is empty. */
export function Fact({ label, children }: { label: string; children: ComponentChildren }) {
  if (!children) return null
  return (
    <>
      <dt>{label}</dt>
      <dd>{typeof children === 'string' ? escapeInvisible(children) : children}</dd>
    </>
  )
}

/** Escapes invisible characters, since direction marks and the like could make one command look like another. */
export function escapeInvisible(text: string): string {
  const spelled = (mark: string) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`
  return text.replace(/(?!\t|\r?\n)[\p{Cc}\p{Bidi_Control}\u200B\u2060\uFEFF]/gu, spelled)
}
