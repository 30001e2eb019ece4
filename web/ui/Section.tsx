import type { ComponentChildren } from 'preact'

interface Props {
  /** Places it in the layout. */
  name: string
  title: string
  /** How much it holds. */
  count?: string
  /** Goes at the far end of the heading. */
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
