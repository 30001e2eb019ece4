import { Icon } from '../../ui/Icon.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Switch } from '../../ui/Switch.tsx'
import { routes } from '../data/routes.ts'
import { useAnswer } from '../data/use-answer.ts'
import { AnswerStatus } from '../parts/AnswerStatus.tsx'
import { DateFilters, SessionFilters } from '../parts/fields.tsx'
import { isBackwards, localZone, useFilters } from '../parts/filters.ts'
import { Heading } from '../parts/Heading.tsx'
import { PAGE_SIZE } from '../parts/Pager.tsx'
import { TextFilter } from '../parts/TextFilter.tsx'
import { usePageLanguage } from '../words/language.ts'
import { Hits } from './Hits.tsx'
import { SEARCH_BOX_ID } from './use-search-key.ts'

export function SearchPage() {
  const { say } = usePageLanguage()
  const [filters, change] = useFilters()
  const { agent, project, since, until, offset, timezone = localZone() } = filters
  const q = filters.q?.trim()
  const tools = filters.tools === 'true'
  const isAskable = Boolean(q) && !isBackwards(filters)
  const question = { q, tools, agent, project, since, until, timezone, offset, limit: PAGE_SIZE }
  // Not live: hits would change places while they are read. Enter searches again.
  const answer = useAnswer(isAskable ? question : undefined, routes.search, { isLive: false })

  return (
    <>
      <Heading title={say.search.title} />
      <div class="wi-scroller">
        <div class="wi-page-body">
          <search class="wi-controls">
            <div class="wi-field wi-search-box">
              <Icon name={isAskable && answer.isBusy ? 'running' : 'search'} />
              <TextFilter
                name="q"
                type="search"
                id={SEARCH_BOX_ID}
                aria-label={say.search.label}
                placeholder={say.search.label}
                onKeyUp={({ key }) => key === 'Enter' && !answer.isBusy && answer.reload()}
                data-first-focus
              />
            </div>
            <SessionFilters />
            <DateFilters />
            <Switch isOn={tools} title={say.search.toolsNote} onClick={() => change({ tools: tools ? '' : 'true' })}>
              {say.search.tools}
            </Switch>
          </search>
          {!isAskable && <Placeholder>{q ? say.filters.backwards : say.search.prompt}</Placeholder>}
          {isAskable && <AnswerStatus of={answer} />}
          {isAskable && answer.body?.total === 0 && (
            <div role="status">
              <Placeholder>{say.search.noMatch(Boolean(answer.question?.tools))}</Placeholder>
            </div>
          )}
          {isAskable && answer.body && answer.body.total > 0 && <Hits {...answer.body} />}
        </div>
      </div>
    </>
  )
}
