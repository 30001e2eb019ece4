import { useContext, useEffect, useState } from 'preact/hooks'
import type { Query } from '../../api/client.ts'
import { ShownContext } from '../../ui/shown.ts'
import { housekeeping } from '../data/housekeeping.ts'
import { useAnswer } from '../data/use-answer.ts'
import { useFilters } from '../parts/filters.ts'
import { LARGEST_AT_ONCE } from './Largest.tsx'

/** Not live: measuring walks every folder, and rows must not move while they are being selected. */
export function useMeasurement() {
  const [{ agent, offset }] = useFilters()
  const isShown = useContext(ShownContext)
  const [isMeasuring, setIsMeasuring] = useState(false)
  const measure = (query: Query) => {
    setIsMeasuring(true)
    return housekeeping.measure(query).finally(() => setIsMeasuring(false))
  }
  const answer = useAnswer({ agent, offset, limit: LARGEST_AT_ONCE }, measure, { isLive: false })

  // biome-ignore lint/correctness/useExhaustiveDependencies: only coming back to the page is a reason
  useEffect(() => {
    if (isShown && !answer.isBusy) answer.reload()
  }, [isShown])
  return { ...answer, isMeasuring }
}
