import type { ComponentChildren } from 'preact'

interface Props {
  label: string
  titles: Record<string, ComponentChildren>
  current: string | undefined
  onChoose(name: string): void
}

/** A few buttons, of which at most one is pressed. */
export function Choice({ label, titles, current, onChoose }: Props) {
  return (
    <fieldset class="wi-choice" aria-label={label}>
      {Object.entries(titles).map(([name, title]) => (
        <button key={name} type="button" aria-pressed={name === current} onClick={() => onChoose(name)}>
          {title}
        </button>
      ))}
    </fieldset>
  )
}
