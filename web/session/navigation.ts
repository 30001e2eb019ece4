import { type ComponentChildren, createContext } from 'preact'
import { useContext } from 'preact/hooks'
import type { Place } from '../api/detail-types.ts'
import type { Host } from '../host.ts'

/** Where a click in the panel can lead. */
export interface Navigation {
  /** To that place in the conversation: the host's chat, or the page's own column. */
  goTo(place: Place): Promise<void>
  /** To the entry in full. */
  read(place: Place): void
  showFile(path: string): void
  /** Lays a tab's own Sheet over the panel. */
  showSheet(sheet: (onClose: () => void) => ComponentChildren): void
  showTab(tab: 'context' | 'cost' | 'breakpoints'): void
  openSession?(id: string): void
  draftNewSession?: Host['draftNewSession']
}

export const NavigationContext = createContext<Navigation | undefined>(undefined)

export function useNavigation(): Navigation {
  const navigation = useContext(NavigationContext)
  if (!navigation) throw new Error('there is no NavigationContext above')
  return navigation
}
