// These are the controls that a user presses.

import type { ButtonHTMLAttributes, ComponentChildren } from 'preact'
import { Icon, type IconName } from './Icon.tsx'

type ButtonProps = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onClick'> & {
  isPrimary?: boolean
  /** Without a handler the button is disabled, but it keeps the focus. */
  onClick: ((event: MouseEvent) => void) | undefined
}

export function Button({ isPrimary, ...attributes }: ButtonProps) {
  const className = isPrimary ? 'wi-button wi-primary' : 'wi-button'
  return <button type="button" class={className} aria-disabled={!attributes.onClick} {...attributes} />
}

interface IconButtonProps {
  icon: IconName
  label: string
  tabIndex?: number
  /** Without a handler the button is disabled, but it keeps the focus. */
  onClick: (() => void) | undefined
}

export function IconButton({ icon, label, tabIndex, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="wi-icon-button"
      aria-label={label}
      title={label}
      tabIndex={tabIndex}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  )
}

export function Switch({ isOn, ...attributes }: ButtonHTMLAttributes<HTMLButtonElement> & { isOn: boolean }) {
  return <button type="button" class="wi-switch" role="switch" aria-checked={isOn} {...attributes} />
}

interface ChoiceProps {
  label: string
  titles: Record<string, ComponentChildren>
  current: string | undefined
  onChoose(name: string): void
}

/** Shows a few buttons, of which at most one is pressed. */
export function Choice({ label, titles, current, onChoose }: ChoiceProps) {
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
