import type { ComponentChildren } from 'preact'

interface Props {
  /** Places it in the layout. */
  name: string
  title: string
  /** Goes at the far end of the heading. */
  aside?: ComponentChildren
  children: ComponentChildren
}

export function Section({ name, title, aside, children }: Props) {
  return (
    <section class={`wi-section wi-${name}`} aria-label={title}>
      <div class="wi-section-heading">
        <h2>{title}</h2>
        {aside}
      </div>
      {children}
    </section>
  )
}
