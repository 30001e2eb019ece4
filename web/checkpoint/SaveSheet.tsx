import { useState } from 'preact/hooks'
import type { Tier } from '../api/checkpoint-types.ts'
import { useCheckpoint } from '../session/use-checkpoint.ts'
import { useDetail } from '../session/use-detail.ts'
import { useSession } from '../session/use-session.ts'
import { Button } from '../ui/Button.tsx'
import { Choice } from '../ui/Choice.tsx'
import { FetchStatus, Placeholder } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'
import { Sheet } from '../ui/Sheet.tsx'
import { useToast } from '../ui/Toast.tsx'
import { Diff } from './Diff.tsx'
import { changesIn } from './diff-rows.ts'
import { type SaveRequest, save } from './routes.ts'
import { useSaving } from './use-saving.ts'
import { useWords } from './words.ts'

const LONGEST_TOPIC = 80

/** The choice of a save, with what it would change. */
export function SaveSheet({ firstTier, onClose }: { firstTier: Tier; onClose(): void }) {
  const words = useWords()
  const { id } = useSession()
  const toast = useToast()
  const [tier, setTier] = useState(firstTier)
  const [topic, setTopic] = useState('')
  const givenTopic = tier === 'archive' && topic.trim()
  const request: SaveRequest = { tier, language: words.fileLanguage, topic: givenTopic || undefined }
  const choice = JSON.stringify(request)

  const preview = useDetail(async () => ({ choice, files: await save(id, { ...request, preview: true }) }), {
    request: tier,
    revision: choice + useCheckpoint().revision,
  })
  const files = preview.body?.files.filter(({ diff }) => changesIn(diff).length > 0)
  const isPreviewed = preview.body?.choice === choice && !preview.problem
  const confirm = useSaving(async () => {
    await save(id, request)
    toast({ headline: words.saved, isFleeting: true })
    onClose()
  })

  const confirmButton = (
    <Button isPrimary onClick={isPreviewed ? confirm : undefined}>
      {words.save}
    </Button>
  )
  return (
    <Sheet title={words.saveTitle} actions={confirmButton} onClose={onClose}>
      <div class="wi-scroller">
        <div class="wi-sections wi-one-column">
          <div class="wi-save-options">
            <Choice label={words.tier} titles={words.tiers} current={tier} onChoose={(name) => setTier(name as Tier)} />
            <p class="wi-detail wi-footnote">{words.tierNotes[tier]}</p>
            {tier === 'archive' && (
              <label class="wi-field">
                <input
                  aria-label={words.topic}
                  placeholder={words.topic}
                  maxLength={LONGEST_TOPIC}
                  autocomplete="off"
                  value={topic}
                  onInput={(event) => setTopic(event.currentTarget.value)}
                />
              </label>
            )}
          </div>
          <Section name="changes" title={words.changes}>
            <FetchStatus of={preview} />
            {files?.length === 0 && <Placeholder>{words.noChanges}</Placeholder>}
            {!preview.problem && files?.map((file) => <Diff key={file.name} file={file} />)}
          </Section>
        </div>
      </div>
    </Sheet>
  )
}
