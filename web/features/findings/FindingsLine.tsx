import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { Icon } from '../../ui/Icon.tsx'
import { headlineOf, moreText, subjectOf, toneOfFinding } from './headline.ts'
import { useFindings } from './use-findings.ts'

/** Names the session's costliest finding in one line that leads to them all. Without one, it renders nothing. */
export function FindingsLine() {
  const language = useLanguage()
  const { session } = useSession()
  const { showTab } = useNavigation()
  const { body } = useFindings(1)
  const finding = body?.findings[0]
  if (!body || !finding) return null

  const headline = headlineOf(finding, language)
  const detail = joinWithDots([finding.usd && language.format.money(finding.usd), subjectOf(finding, session?.cwd)])
  const showAll = ({ currentTarget }: MouseEvent) => {
    // The tab may have been left scrolled away from its findings.
    const list = (currentTarget as HTMLElement).closest('.wi-panel')?.querySelector('.wi-findings')
    list?.closest('.wi-scroller')?.scrollTo({ top: 0 })
    showTab('activity')
  }
  return (
    <button
      type="button"
      class="wi-findings-line"
      data-tone={toneOfFinding(finding)}
      title={joinWithDots([headline, detail])}
      onClick={showAll}
    >
      <Icon name="warning" />
      <span class="wi-text">
        <span class="wi-name">{headline}</span> <bdi>{detail}</bdi>
      </span>
      {body.total > 1 && <span class="wi-findings-more">{moreText(body.total - 1, language)}</span>}
      <Icon name="chevron" />
    </button>
  )
}
