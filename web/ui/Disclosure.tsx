import type { ComponentChildren } from 'preact'
import { Icon } from './Icon.tsx'

interface Props {
  name: string
  subject: string
  aside?: ComponentChildren
  isNested?: boolean
  isOpen: boolean
  onToggle(isOpen: boolean): void
  children: ComponentChildren
}

export function Disclosure({ name, subject, aside, isNested, isOpen, onToggle, children }: Props) {
  return (
    <div class="wi-fold" data-nested={isNested}>
      <button type="button" class="wi-row" aria-expanded={isOpen} onClick={() => onToggle(!isOpen)}>
        <Icon name="chevron" />
        <span class="wi-text wi-name">{name}</span>
        <span class="wi-text wi-subject">{subject}</span>
        {aside}
      </button>
      {isOpen && <div class="wi-folded">{children}</div>}
    </div>
  )
}
