import { useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import type { Problem } from '../../api/types.ts'
import { Button } from '../../ui/Button.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Loading, Placeholder } from '../../ui/notices.tsx'
import { housekeeping, type Removal } from '../data/housekeeping.ts'
import type { Work } from '../data/storage-types.ts'
import { useAnswer } from '../data/use-answer.ts'
import { IndexingBar } from '../IndexingBar.tsx'
import { type PageLanguage, usePageLanguage } from '../words/language.ts'
import { FileList } from './FileList.tsx'
import { Refused, Remarks } from './Remarks.tsx'
import { RemovalOptions } from './RemovalOptions.tsx'
import { useModal } from './use-modal.ts'
import { choreName, FATE_TONES, fateOf, workText } from './wording.ts'

function headingOf({ route, body }: Removal, language: PageLanguage): string {
  const { say } = language
  if (route === 'delete') return say.largest.heading(body.ids.length)
  if (route === 'clean') return say.cleaning.heading(choreName(body, language))
  return body.ids ? say.trash.removeHeading : say.trash.emptyHeading
}

interface Props {
  removal: Removal
  onChange(removal: Removal): void
  onDone(work: Work): void
  onCancel(): void
}

/** Previews a removal, and carries out exactly what it shows. */
export function RemovalDialog({ removal, onChange, onDone, onCancel }: Props) {
  const language = usePageLanguage()
  const { say } = language
  const [isWorking, setIsWorking] = useState(false)
  const [refusals, setRefusals] = useState<Problem[]>([])
  // After a refusal the files may be other ones, so each makes it a new question.
  const answer = useAnswer({ ...removal, attempt: refusals.length }, housekeeping.preview, { isLive: false })
  const { body: preview, problem, isBusy } = answer
  const cancel = isWorking ? undefined : onCancel
  const modal = useModal(cancel)
  const footer = useRef<HTMLDivElement>(null)

  const confirm = (agreed: Work) => (event: MouseEvent) => {
    if (event.detail > 1) return // the end of a double click on what opened the dialog
    setIsWorking(true)
    housekeeping.confirm(removal, agreed).then(onDone, (error) => {
      setRefusals([...refusals, problemOf(error)])
      setIsWorking(false)
      footer.current?.querySelector('button')?.focus() // or a held key would confirm the new preview unseen
    })
  }
  const heading = headingOf(removal, language)
  const refusal = refusals.at(-1)
  const hasItems = preview && preview.items.length > 0
  const fate = preview && fateOf(preview)

  return (
    <dialog class="wi-removal" aria-label={heading} {...modal}>
      <div class="wi-heading">
        <h2 class="wi-text">{heading}</h2>
      </div>
      <div class="wi-removal-terms" inert={isWorking}>
        <RemovalOptions removal={removal} onChange={onChange} />
        {fate && hasItems && (
          <div class="wi-notice" data-tone={FATE_TONES[fate]} role="status">
            <Icon name={fate === 'trash' ? 'info' : 'warning'} />
            <div>
              <p class="wi-name">{say.removal.fateNotes[fate]}</p>
              <p class="wi-detail">
                {workText(preview, language)} <span>({say.removal.bytes(preview.bytes)})</span>
              </p>
            </div>
          </div>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it is scrolled by keyboard */}
      <div class="wi-scroller" tabIndex={0} aria-busy={isBusy} key={refusals.length}>
        {problem ? <Refused problem={problem} onRetry={answer.reload} /> : refusal && <Refused problem={refusal} />}
        {!preview && !problem && <Loading />}
        {preview && <Remarks work={preview} />}
        {hasItems && <FileList items={preview.items} />}
        {preview && !hasItems && <Placeholder>{say.removal.nothing}</Placeholder>}
      </div>
      <IndexingBar />
      <div class="wi-removal-actions" ref={footer}>
        <Button autofocus onClick={cancel}>
          {say.cancel}
        </Button>
        {fate && (
          <Button isPrimary data-fate={fate} onClick={hasItems && !isBusy && !isWorking ? confirm(preview) : undefined}>
            {isWorking ? say.removal.working : say.removal.confirm[fate]}
          </Button>
        )}
      </div>
    </dialog>
  )
}
