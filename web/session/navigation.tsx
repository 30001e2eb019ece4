import { type ComponentChildren, createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Place } from '../api/types.ts'
import type { Host } from '../host.ts'
import { Icon } from '../ui/Icon.tsx'

/** These are the places that a click in the panel can lead to. */
export interface Navigation {
  /** Shows the place in the conversation, which is the host's chat or the standalone page's own column. */
  goTo(place: Place): Promise<void>
  /** Shows the place's entry in full. */
  read(place: Place): void
  /** Works like `read`, for a place that may be in a subagent or in any other session. */
  readIn(sessionId: string, place: Place): void
  showFile(path: string): void
  /** Shows the changes of one entry or, with null, of the whole session, and opens the file at `path` there. */
  showChanges(entry: number | null, path?: string): void
  /** Lays a tab's own Sheet over the panel. */
  showSheet(sheet: (onClose: () => void) => ComponentChildren): void
  showTab(tab: 'context' | 'cost' | 'activity' | 'breakpoints'): void
  /** Opens another session, at `place` if the host can. */
  openSession?(id: string, place?: Place): void
  /** If set, the host shows only this agent's sessions. */
  onlyAgent?: string
  announce?: Host['announce']
  draftNewSession?: Host['draftNewSession']
  draftMessage?: Host['draftMessage']
}

export const NavigationContext = createContext<Navigation | undefined>(undefined)

export function useNavigation(): Navigation {
  const navigation = useContext(NavigationContext)
  if (!navigation) throw new Error('there is no NavigationContext above')
  return navigation
}

/** Links a card to the tab that says more. */
export function TabLink({ tab, children }: { tab: 'context' | 'cost'; children: ComponentChildren }) {
  const { showTab } = useNavigation()
  return (
    <button type="button" class="wi-tab-link" onClick={() => showTab(tab)}>
      {children}
      <Icon name="chevron" />
    </button>
  )
}
