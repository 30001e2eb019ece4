import { useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import type { HandOff } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { agentName } from '../../session/agents.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { copy } from '../../ui/code/CopyButton.tsx'
import { Button, Choice } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Caution, explain } from '../../ui/notices.tsx'
import { useToast } from '../../ui/Toast.tsx'
import { useCarryOver } from '../breakpoints/carry-over.ts'
import { save } from './routes.ts'
import { commandWithText, fitsInCommand } from './start-command.ts'
import { useCheckpoint } from './use-checkpoint.ts'
import type { EditableHandOff } from './use-hand-off.ts'
import { useWords } from './words.ts'

interface Props {
  handOff: HandOff
  editable: EditableHandOff
  onDone(): void
}

/** This target takes the text itself, in the host's composer or by the clipboard. The others take a command. */
const TEXT_TARGET = 'text'

/** Passes the hand-off on: to a new session of the host, as a command that starts another agent, or as text. */
export function SendControls({ handOff: { folder, starts }, editable, onDone }: Props) {
  const { say } = useLanguage()
  const words = useWords()
  const { id, session } = useSession()
  const { draftNewSession, announce } = useNavigation()
  const checkpoint = useCheckpoint()
  const carryOver = useCarryOver(session?.id ?? id)
  const toast = useToast()
  const element = useRef<HTMLDivElement>(null)
  const [target, setTarget] = useState(draftNewSession ? TEXT_TARGET : session?.agent)
  const [alsoSaves, setAlsoSaves] = useState(false)
  const [isBusy, setBusy] = useState(false)
  /** This is set once the browser has refused to copy. */
  const [refusal, setRefusal] = useState<string>()

  const { text } = editable
  const start = starts.find(({ agent }) => agent === target)
  const command = start && (editable.isEdited ? commandWithText(start, folder, text) : start.command)
  const canSave = Boolean(checkpoint.body && !checkpoint.problem)

  /** Resolves to false, and says why, if a save was asked for and failed. */
  const saveIfAsked = async () => {
    if (!alsoSaves || !canSave) return true
    try {
      await save(id, { tier: 'archive', language: words.fileLanguage })
      setAlsoSaves(false)
      checkpoint.reload()
      return true
    } catch (error) {
      toast(explain(problemOf(error), say))
      return false
    }
  }

  const finishCopying = async (isCopied: boolean, headline: string, field: string) => {
    const aboutRules = await carryOver(undefined)
    if (isCopied) {
      onDone()
      return toast({
        headline: [headline, aboutRules].join(' ').trim(),
        isTransient: !aboutRules && headline !== words.copiedInstead,
      })
    }
    setRefusal([words.notCopied, aboutRules].join(' ').trim())
    const source = element.current?.parentElement?.querySelector<HTMLTextAreaElement>(field)
    source?.focus()
    source?.select()
  }

  // Copying comes before saving, since some browsers allow it only during the click.
  const copying = (content: string, headline: string, field: string) => async () => {
    const isCopied = await copy(content)
    if (await saveIfAsked()) await finishCopying(isCopied, headline, field)
  }

  // Saving comes before opening, since the new session replaces the panel that would show an error.
  const open = async () => {
    if (!(await saveIfAsked())) return
    const opened = await draftNewSession?.(folder ?? '', text).catch(() => false)
    if (!opened) return finishCopying(await copy(text), words.copiedInstead, '.wi-hand-off-text')
    editable.discardEdits()
    onDone()
    const aboutRules = await carryOver(typeof opened === 'string' ? opened : undefined)
    if (aboutRules) announce?.(aboutRules)
  }

  const handlerOf = (send: () => Promise<void>) => {
    if (isBusy || !text.trim()) return undefined
    return () => {
      setBusy(true)
      send().finally(() => setBusy(false))
    }
  }
  const copyText = handlerOf(copying(text, words.copied, '.wi-hand-off-text'))
  const copyCommand = command && fitsInCommand(text) ? copying(command, words.commandCopied, '.wi-start') : undefined
  const main = start
    ? { label: words.copyCommand, onClick: copyCommand && handlerOf(copyCommand) }
    : draftNewSession && { label: words.openNewSession, onClick: handlerOf(open) }
  const targets = {
    [TEXT_TARGET]: draftNewSession ? agentName('dsh') : words.anyAgent,
    ...Object.fromEntries(starts.map(({ agent }) => [agent, agentName(agent)])),
  }
  return (
    <div class="wi-send" ref={element}>
      <Choice label={words.target} titles={targets} current={start?.agent ?? TEXT_TARGET} onChoose={setTarget} />
      {!start && <p class="wi-detail">{draftNewSession ? words.opensNote : words.copiesNote}</p>}
      {start && !copyCommand && <Caution>{words.tooLong}</Caution>}
      {start && copyCommand && (
        <>
          <p class="wi-detail">{words.commandNote(agentName(start.agent))}</p>
          <textarea class="wi-code wi-start" aria-label={words.command} rows={3} readOnly value={command} />
        </>
      )}
      {canSave && (
        <label class="wi-also-save">
          <input type="checkbox" checked={alsoSaves} onChange={() => setAlsoSaves(!alsoSaves)} />
          {words.alsoSave}
        </label>
      )}
      {refusal && <Caution>{refusal}</Caution>}
      <div class="wi-actions">
        {isBusy && <Icon name="running" />}
        <Button isPrimary={!main} onClick={copyText}>
          {words.copy}
        </Button>
        {main && (
          <Button isPrimary onClick={main.onClick}>
            {main.label}
          </Button>
        )}
      </div>
    </div>
  )
}
