import { usePageLanguage } from '../../page/parts/language.ts'
import { exchangeRateText } from '../../session/figures.ts'

/** Says what a list's tokens and costs cover, since a session's other views count differently. */
export function FiguresNote() {
  const language = usePageLanguage()
  return (
    <p class="wi-detail wi-footnote">
      {language.say.sessions.figuresNote} {exchangeRateText(language)}
    </p>
  )
}
