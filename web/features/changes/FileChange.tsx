// This file shows one opened file of the Changes tab: its net diff, or the edits that led to it.

import { useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { ChangedFile, EditStep } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useDetail } from '../../session/use-detail.ts'
import { useSession } from '../../session/use-session.ts'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { FetchStatus, Loading } from '../../ui/notices.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { DiffView } from './DiffView.tsx'
import { LineCounts } from './LineCounts.tsx'
import { Note } from './Note.tsx'
import { UndoSheet } from './UndoSheet.tsx'
import { useWords } from './words.ts'

const FIRST_STEPS = 10

interface Props {
  /** This is the file as the list has it, without its diff. */
  file: ChangedFile
  entry: Entry | undefined
  diskRevision: number
}

export function FileChange({ file, entry, diskRevision }: Props) {
  const { format } = useLanguage()
  const words = useWords()
  const { id } = useSession()
  const { showFile, showSheet, readIn } = useNavigation()
  const [showsSteps, setShowsSteps] = useState(false)
  const fetchFile = async () => {
    const query = { id, entry: entry?.index, path: file.path, detail: showsSteps ? 'steps' : 'diff' }
    const { files } = await get('sessions/{id}/changes', query)
    // A file that once had this name is in the answer too.
    const named = files.filter(({ path }) => path === file.path)
    return named.find(({ status }) => status === file.status) ?? named[0] ?? null
  }
  const detail = useDetail(fetchFile, {
    request: `${entry?.index} ${showsSteps}`,
    revision: JSON.stringify([file, diskRevision]),
    retriesAtNewRevision: true,
  })
  const { name, oldName, disk, editCount } = file
  const isOnDisk = file.status !== 'deleted' && disk !== 'missing'
  const undo = () => showSheet((onClose) => <UndoSheet entry={entry} files={[file]} isOneFile onClose={onClose} />)

  return (
    <div class="wi-file-change">
      {oldName && <Note>{words.movedFrom(format.fileName(oldName))}</Note>}
      {disk !== 'agrees' && <Note isCaution={disk !== 'undone'}>{words.disk[disk]}</Note>}
      <FetchStatus of={detail} />
      {detail.body && <Diff of={detail.body} />}
      <div class="wi-change-links">
        {editCount > 1 ? (
          <button type="button" class="wi-link" aria-expanded={showsSteps} onClick={() => setShowsSteps(!showsSteps)}>
            <Icon name="chevron" />
            {words.edits(editCount)}
          </button>
        ) : (
          <button type="button" class="wi-link" onClick={() => readIn(file.sessionId, file.place)}>
            {words.showCall}
          </button>
        )}
        {isOnDisk && (
          <button type="button" class="wi-link" onClick={() => showFile(file.path)}>
            {words.showFile}
          </button>
        )}
        <button type="button" class="wi-link" aria-label={words.undo.ofFile(format.fileName(name))} onClick={undo}>
          {words.undo.file}
        </button>
      </div>
      {showsSteps && (detail.body?.steps ? <Steps steps={detail.body.steps} /> : !detail.problem && <Loading />)}
    </div>
  )
}

function Diff({ of: { hunks, name, notes } }: { of: ChangedFile | EditStep }) {
  const words = useWords()
  return (
    <>
      {notes.map((note) => (
        <Note key={note} isCaution>
          {words.notes[note]}
        </Note>
      ))}
      {hunks?.length ? <DiffView hunks={hunks} name={name} /> : notes.length === 0 && <Note>{words.noLines}</Note>}
    </>
  )
}

function Steps({ steps }: { steps: EditStep[] }) {
  const { say, format } = useLanguage()
  const words = useWords()
  const { session, outline } = useSession()
  const { readIn } = useNavigation()
  const [shown, more] = useShowMore(steps, FIRST_STEPS)
  return (
    <>
      <ol class="wi-edit-steps">
        {shown.map((step, i) => {
          const owner = outline.entryAt(step.entry)
          return (
            <li key={String(i)}>
              <button
                type="button"
                class="wi-row"
                title={words.showCall}
                onClick={() => readIn(step.sessionId, step.place)}
              >
                <span class="wi-text">
                  <span class="wi-name">{step.tool}</span>{' '}
                  {joinWithDots([owner && say.turn(owner.turn), owner?.summary])}
                </span>
                {step.sessionId !== session?.id && <Chip>{words.subagent}</Chip>}
                <LineCounts of={step} />
                <time class="wi-meta">{format.time(step.time)}</time>
                <Icon name="link" />
              </button>
              {step.oldName && <Note>{words.movedFrom(format.fileName(step.oldName))}</Note>}
              <Diff of={step} />
            </li>
          )
        })}
      </ol>
      {more}
    </>
  )
}
