import { useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import type { OperationReport, Problem } from '../../api/types.ts'
import { IndexingBar } from '../../page/parts/indexing.tsx'
import { type PageLanguage, usePageLanguage } from '../../page/parts/language.ts'
import { useModal } from '../../page/parts/use-modal.ts'
import { useQuery } from '../../page/parts/use-query.tsx'
import { Button, Choice, Switch } from '../../ui/controls.tsx'
import { keepClicksOnButton } from '../../ui/double-click.ts'
import { Icon } from '../../ui/Icon.tsx'
import { Loading, Placeholder } from '../../ui/notices.tsx'
import { FileList } from './FileList.tsx'
import { cleanUpName, DESTINATION_TONES, destinationOf, reportText } from './labels.ts'
import { RefusalNotice, ReportNotices } from './ReportNotices.tsx'
import { confirmRemoval, previewRemoval, type Removal } from './routes.ts'

function headingOf({ route, body }: Removal, language: PageLanguage): string {
  const { say } = language
  if (route === 'delete') return say.largest.heading(body.ids.length)
  if (route === 'clean') return say.cleaning.heading(cleanUpName(body, language))
  return body.ids ? say.trash.removeHeading : say.trash.emptyHeading
}

interface Props {
  removal: Removal
  onChange(removal: Removal): void
  onDone(report: OperationReport): void
  onCancel(): void
}

/** Previews a removal, and carries out exactly what it shows. */
export function RemovalDialog({ removal, onChange, onDone, onCancel }: Props) {
  const language = usePageLanguage()
  const { say } = language
  const [isWorking, setIsWorking] = useState(false)
  const [refusals, setRefusals] = useState<Problem[]>([])
  // After a refusal the files may have changed, so counting the attempts fetches a new preview.
  const answer = useQuery({ ...removal, attempt: refusals.length }, previewRemoval, { isLive: false })
  const { body: preview, problem, isBusy } = answer
  const cancel = isWorking ? undefined : onCancel
  const modal = useModal(cancel)
  const footer = useRef<HTMLDivElement>(null)

  const confirm = (agreed: OperationReport) => (event: MouseEvent) => {
    if (event.detail > 1) return // This is the end of a double click on the button that opened the dialog.
    setIsWorking(true)
    confirmRemoval(removal, agreed).then(onDone, (error) => {
      setRefusals([...refusals, problemOf(error)])
      setIsWorking(false)
      footer.current?.querySelector('button')?.focus() // Moving the focus stops a held key from confirming again.
    })
  }
  const heading = headingOf(removal, language)
  const refusal = refusals.at(-1)
  const hasItems = preview && preview.items.length > 0
  const destination = preview && destinationOf(preview)

  return (
    <dialog class="wi-dialog wi-removal" aria-label={heading} onClickCapture={keepClicksOnButton} {...modal}>
      <div class="wi-heading">
        <h2 class="wi-text">{heading}</h2>
      </div>
      <div class="wi-removal-terms" inert={isWorking}>
        <RemovalOptions removal={removal} preview={preview} onChange={onChange} />
        {destination && hasItems && (
          <div class="wi-notice" data-tone={DESTINATION_TONES[destination]} role="status">
            <Icon name={destination === 'trash' ? 'info' : 'warning'} />
            <div>
              <p class="wi-name">{say.removal.destinationNotes[destination]}</p>
              <p class="wi-detail">
                {reportText(preview, language)} <span>({say.removal.bytes(preview.bytes)})</span>
              </p>
            </div>
          </div>
        )}
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div class="wi-scroller" tabIndex={0} aria-busy={isBusy} key={refusals.length}>
        {problem ? (
          <RefusalNotice problem={problem} onRetry={answer.reload} />
        ) : (
          refusal && <RefusalNotice problem={refusal} />
        )}
        {!preview && !problem && <Loading />}
        {preview && <ReportNotices report={preview} />}
        {hasItems && <FileList items={preview.items} />}
        {preview && !hasItems && <Placeholder>{say.removal.nothing}</Placeholder>}
      </div>
      <IndexingBar />
      <div class="wi-removal-actions" ref={footer}>
        <Button autofocus onClick={cancel}>
          {say.cancel}
        </Button>
        {destination && (
          <Button
            isPrimary
            data-fate={destination}
            onClick={hasItems && !isBusy && !isWorking ? confirm(preview) : undefined}
          >
            {isWorking ? say.removal.working : say.removal.confirm[destination]}
          </Button>
        )}
      </div>
    </dialog>
  )
}

interface OptionsProps {
  removal: Removal
  preview: OperationReport | undefined
  onChange(removal: Removal): void
}

/** Shows the choices that change a preview: what to delete of which sessions, or how many days to keep. */
function RemovalOptions({ removal, preview, onChange }: OptionsProps) {
  const { say } = usePageLanguage()
  const { route, body } = removal
  // Once offered, the choice stays, so that it keeps the focus while the preview changes.
  const hasOpenTurn = useRef(false)
  hasOpenTurn.current ||= preview?.failed.some(({ code }) => code === 'turn-open') ?? false
  if (route === 'delete') {
    const { ids, evenIfOpen = false } = body
    const part = (['recordOnly', 'artifactsOnly'] as const).find((flag) => body[flag]) ?? 'whole'
    const choose = (name: string) =>
      onChange({ route, body: { ids, evenIfOpen, ...(name !== 'whole' && { [name]: true }) } })
    return (
      <>
        <div class="wi-controls">
          <Choice label={say.largest.part} titles={say.largest.parts} current={part} onChoose={choose} />
          <p class="wi-detail">{say.largest.partNotes[part]}</p>
        </div>
        {hasOpenTurn.current && (
          <div class="wi-controls">
            <Switch isOn={evenIfOpen} onClick={() => onChange({ route, body: { ...body, evenIfOpen: !evenIfOpen } })}>
              {say.largest.evenIfOpen}
            </Switch>
          </div>
        )}
      </>
    )
  }
  if (route !== 'clean') return null

  const onInput = ({ currentTarget: field }: { currentTarget: HTMLInputElement }) => {
    const digits = field.value.normalize('NFKC').replace(/\D/g, '')
    field.value = digits
    onChange({ route, body: { ...body, keepDays: digits ? Number(digits) : undefined } })
  }
  return (
    <div class="wi-controls">
      <label class="wi-field">
        <span class="wi-meta">{say.cleaning.keepDays}</span>
        <input
          name="keepDays"
          inputMode="numeric"
          autocomplete="off"
          maxLength={5}
          placeholder={say.cleaning.usualDays}
          value={body.keepDays ?? ''}
          onInput={onInput}
        />
      </label>
    </div>
  )
}
