import { useEffect, useRef, useState } from 'preact/hooks'
import { post, problemOf } from '../../api/client.ts'
import type { Problem, Undo } from '../../api/types.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { CopyButton } from '../../ui/code/CopyButton.tsx'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { onFirstClick } from './first-click.ts'
import { Reason } from './undo-reasons.tsx'
import { useChanges } from './use-changes.ts'
import { useWords } from './words.ts'

interface Props {
  report: Undo
  prompt: string | undefined
  onClose(): void
}

/** Follows an undo. It offers a line that tells the agent, and to bring the edits back. */
export function UndoOutcome({ report: { files, trashId, messageForAgent }, prompt, onClose }: Props) {
  const words = useWords().undo
  const { draftMessage } = useNavigation()
  const { refresh } = useChanges()
  const toast = useToast()
  const [isBusy, setBusy] = useState(false)
  const [problem, setProblem] = useState<Problem>()
  const heading = useRef<HTMLParagraphElement>(null)
  useEffect(() => heading.current?.focus(), [])

  const names = files.map(({ name, action }) => (action === 'delete' ? words.removed(name) : name))
  const message = words.message?.(prompt, names) ?? messageForAgent ?? ''
  const draft = async () => {
    const isDrafted = await draftMessage?.(message).catch(() => false)
    toast(isDrafted ? { headline: words.drafted, isTransient: true } : { headline: words.notDrafted })
  }
  const restore = async (id: string) => {
    setBusy(true)
    try {
      await post('trash/restore', {}, { ids: [id] })
      toast({ headline: words.restored, isTransient: true })
      onClose()
    } catch (error) {
      setProblem(problemOf(error))
      setBusy(false)
    }
    refresh()
  }

  return (
    <>
      <div class="wi-scroller">
        <div class="wi-changes wi-undo">
          <p class="wi-name wi-undo-done" role="status" tabIndex={-1} ref={heading}>
            <Icon name="undone" tone="good" />
            {words.done(files.length)}
          </p>
          <div class="wi-card">
            <p>{words.believes}</p>
            <div class="wi-code-block">
              <p class="wi-code wi-agent-line">{message}</p>
              <CopyButton text={message} label={words.copy} />
            </div>
            {draftMessage && (
              <div class="wi-buttons">
                <Button isPrimary onClick={draft}>
                  {words.draft}
                </Button>
              </div>
            )}
          </div>
          {problem ? (
            <Reason problem={problem} headline={words.notRestored} />
          ) : (
            <p class="wi-detail">{words.inTrash}</p>
          )}
          {trashId && <Button onClick={isBusy ? undefined : () => restore(trashId)}>{words.restore}</Button>}
        </div>
      </div>
      <div class="wi-actions wi-undo-actions">
        <Button onClick={onFirstClick(onClose)}>{words.close}</Button>
      </div>
    </>
  )
}
