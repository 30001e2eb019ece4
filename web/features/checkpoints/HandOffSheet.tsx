import { useState } from 'preact/hooks'
import type { HandOff } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Icon } from '../../ui/Icon.tsx'
import { Caution, FetchStatus } from '../../ui/notices.tsx'
import { Sheet } from '../../ui/Sheet.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { SendControls } from './SendControls.tsx'
import { type EditableHandOff, useHandOff } from './use-hand-off.ts'
import { useWords } from './words.ts'

/** Shows the hand-off for the person to read and edit, and the ways to pass it on. */
export function HandOffSheet({ onClose }: { onClose(): void }) {
  const words = useWords()
  const [hasCaret, setHasCaret] = useState(false)
  const editable = useHandOff(hasCaret)
  const handOff = editable.detail.body
  return (
    <Sheet title={words.handOff} onClose={onClose}>
      <div class="wi-scroller wi-hand-off">
        <FetchStatus of={editable.detail} />
        {handOff && (
          <>
            <textarea
              class="wi-code wi-hand-off-text"
              aria-label={words.handOffText}
              spellcheck={false}
              value={editable.text}
              onInput={(event) => editable.edit(event.currentTarget.value)}
              onFocus={() => setHasCaret(true)}
              onBlur={() => setHasCaret(false)}
            />
            <Status handOff={handOff} editable={editable} />
            <SendControls handOff={handOff} editable={editable} onDone={onClose} />
          </>
        )}
      </div>
    </Sheet>
  )
}

/** Says how long the text is, whether it was edited, and what it leaves out. */
function Status({ handOff, editable }: { handOff: HandOff; editable: EditableHandOff }) {
  const { say, format } = useLanguage()
  const words = useWords()
  const toast = useToast()
  const { omittedRequests, shortenedRequests, omittedLines } = handOff
  const omissions = [
    omittedRequests > 0 && words.omitted.requests(omittedRequests),
    shortenedRequests > 0 && words.omitted.parts(shortenedRequests),
    omittedLines > 0 && words.omitted.lines(omittedLines),
  ].filter((text) => text !== false)

  const replaceText = (replace: () => void) => (event: MouseEvent) => {
    // The pressed button may go away, and the focus must stay in the sheet.
    const back = (event.target as Element).closest('.wi-sheet')?.querySelector('button')
    const run = () => {
      replace()
      back?.focus()
    }
    if (editable.isEdited) toast({ headline: words.confirmDiscard, action: { label: words.discard, run } })
    else run()
  }
  return (
    <>
      <p class="wi-pair wi-detail">
        {joinWithDots([
          say.tokens(format.estimate(editable.tokens)),
          editable.isEdited ? words.edited : words.editable,
        ])}
        {editable.isEdited && (
          <button type="button" class="wi-link" onClick={replaceText(editable.discardEdits)}>
            {words.discardEdits}
          </button>
        )}
      </p>
      {editable.isOutdated && <Caution>{words.outdated}</Caution>}
      {omissions.length > 0 && (
        <div class="wi-notice wi-left-out">
          <Icon name="warning" tone="caution" />
          <p class="wi-detail">
            {words.leftOut(omissions)}{' '}
            {editable.canLengthen && (
              <button type="button" class="wi-link" onClick={replaceText(editable.lengthen)}>
                {words.lengthen}
              </button>
            )}
          </p>
        </div>
      )}
    </>
  )
}
