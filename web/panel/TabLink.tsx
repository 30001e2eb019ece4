import type { ComponentChildren } from 'preact'
import { useNavigation } from '../session/navigation.ts'
import { Icon } from '../ui/Icon.tsx'

/** The last line of a card, which leads to the tab that says more. */
export function TabLink({ tab, children }: { tab: 'context' | 'cost'; children: ComponentChildren }) {
  const { showTab } = useNavigation()
  return (
    <button type="button" class="wi-tab-link" onClick={() => showTab(tab)}>
      {children}
      <Icon name="chevron" />
    </button>
  )
}
