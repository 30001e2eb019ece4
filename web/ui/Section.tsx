import type { ComponentChildren } from 'preact'

interface Props {
  /** The section gets the class `wi-NAME`, by which the style sheets place it. */
  name: string
  title: string
  /** This says how many items the section holds. */
  count?: string
  /** This goes at the far end of the heading. */
  aside?: ComponentChildren
  children: ComponentChildren
}

export function Section({ name, title, count, aside, children }: Props) {
  return (
    <section class={`wi-section wi-${name}`} aria-label={title}>
      <div class="wi-section-heading">
        <h2>{title}</h2>
        {count && <span class="wi-count">{count}</span>}
        {aside}
      </div>
      {children}
    </section>
  )
}
