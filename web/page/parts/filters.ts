import { createContext } from 'preact'
import { useContext } from 'preact/hooks'
import { type Filters, linkToPage, type PageName, visit } from '../address.ts'

export const FiltersContext = createContext<{ page: PageName; filters: Filters }>({ page: 'sessions', filters: {} })

/** The filters of the page above, which live in the address. A change goes back to the first results. */
export function useFilters(): [Filters, (change: Filters, series?: string) => void] {
  const { page, filters } = useContext(FiltersContext)
  return [filters, (change, series) => visit(linkToPage(page, { ...filters, offset: '', ...change }), series)]
}

export const localZone = () => Intl.DateTimeFormat().resolvedOptions().timeZone

/** Days as 2026-03-01, both included. */
export const isBackwards = ({ since, until }: Filters) => Boolean(since && until && until < since)
