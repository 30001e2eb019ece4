import { useContext } from 'preact/hooks'
import type { Detail } from '../../session/use-detail.ts'
import { Icon } from '../../ui/Icon.tsx'
import { FetchStatus } from '../../ui/notices.tsx'
import { linkToPage } from '../address.ts'
import { usePageLanguage } from '../words/language.ts'
import { FiltersContext } from './filters.ts'

/** As `FetchStatus`, with a way out of an address that the server refuses. Trying that again would not help. */
export function AnswerStatus({ of }: { of: Detail<unknown> }) {
  const { say } = usePageLanguage()
  const { page, filters } = useContext(FiltersContext)
  if (of.problem?.code !== 'bad-parameter') return <FetchStatus of={of} />
  return (
    <div class="wi-notice" role="alert">
      <Icon name="warning" tone="caution" />
      <div>
        <p>{say.filters.refused}</p>
        <p class="wi-detail" lang="en">
          {of.problem.message}
        </p>
        <a class="wi-link" href={linkToPage(page, { q: filters.q })}>
          {say.filters.clear}
        </a>
      </div>
    </div>
  )
}
