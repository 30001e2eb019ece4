import type { ComponentChildren } from 'preact'
import { Icon } from '../../ui/Icon.tsx'

/** Says, beside a diff, what that diff cannot tell. */
export function Note({ isCaution, children }: { isCaution?: boolean; children: ComponentChildren }) {
  return (
    <p class="wi-change-note wi-detail">
      {isCaution ? <Icon name="warning" tone="caution" /> : <Icon name="info" />}
      <span>{children}</span>
    </p>
  )
}
