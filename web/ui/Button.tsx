import type { ButtonHTMLAttributes } from 'preact'

type Props = Omit<ButtonHTMLAttributes<HTMLButtonElement>, 'onClick'> & {
  isPrimary?: boolean
  /** Without it the button is disabled, but keeps the focus. */
  onClick: ((event: MouseEvent) => void) | undefined
}

export function Button({ isPrimary, ...attributes }: Props) {
  const look = isPrimary ? 'wi-button wi-primary' : 'wi-button'
  return <button type="button" class={look} aria-disabled={!attributes.onClick} {...attributes} />
}
