import { createContext } from 'preact'

/** False beneath a tab or a page that is not on show, which then rests. */
export const ShownContext = createContext(true)
