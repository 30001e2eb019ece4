import { Icon, type IconName } from './Icon.tsx'

interface Props {
  icon: IconName
  label: string
  /** Without it the button is disabled, but keeps the focus. */
  onClick: (() => void) | undefined
}

export function IconButton({ icon, label, onClick }: Props) {
  return (
    <button
      type="button"
      class="wi-icon-button"
      aria-label={label}
      title={label}
      aria-disabled={!onClick}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  )
}
