import { useLanguage } from '../../i18n/language.ts'
import { openRuleForm, type RuleDraft } from './rule-draft.ts'

/** These words are apart from the tab's, which the reader has no other reason to load. */
const LABELS = { en: 'Break here next time', zh: '下次在此中断' }

/** Opens the form for a rule, filled in. Where no panel is on show, `href` must lead to one. */
export function BreakHere({ suggest, href }: { suggest(): RuleDraft; href?: string }) {
  const label = LABELS[useLanguage().tag === 'en' ? 'en' : 'zh']
  const attributes = { class: 'wi-link wi-break-here', onClick: () => openRuleForm(suggest()) }
  return href ? (
    <a href={href} {...attributes}>
      {label}
    </a>
  ) : (
    <button type="button" {...attributes}>
      {label}
    </button>
  )
}
