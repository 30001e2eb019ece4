import { useState } from 'preact/hooks'
import type { SaveTier } from '../../api/types.ts'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { Button, Choice } from '../../ui/controls.tsx'
import { FetchStatus, Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { Sheet } from '../../ui/Sheet.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { changesIn, Diff } from './Diff.tsx'
import { type SaveRequest, save, useSaving } from './routes.ts'
import { useCheckpoint } from './use-checkpoint.ts'
import { useWords } from './words.ts'

const MAX_TOPIC_LENGTH = 80

/** Lets the user choose how much to save, and previews the changes to the files. */
export function SaveSheet({ firstTier, onClose }: { firstTier: SaveTier; onClose(): void }) {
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
    toast({ headline: words.saved, isTransient: true })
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
            <Choice
              label={words.tier}
              titles={words.tiers}
              current={tier}
              onChoose={(name) => setTier(name as SaveTier)}
            />
            <p class="wi-detail wi-footnote">{words.tierNotes[tier]}</p>
            {tier === 'archive' && (
              <label class="wi-field">
                <input
                  aria-label={words.topic}
                  placeholder={words.topic}
                  maxLength={MAX_TOPIC_LENGTH}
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
