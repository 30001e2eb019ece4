// This file previews an undo, and says why one is refused.

import { useEffect, useRef, useState } from 'preact/hooks'
import type { ChangedFile, Undo } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { nameOf } from '../../session/paths.ts'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Caution, Loading } from '../../ui/notices.tsx'
import { Sheet } from '../../ui/Sheet.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { DiffView } from './DiffView.tsx'
import { FileName } from './FileName.tsx'
import { onFirstClick } from './first-click.ts'
import { Note } from './Note.tsx'
import { UndoOutcome } from './UndoOutcome.tsx'
import { Reason, Remarks } from './undo-reasons.tsx'
import { useUndo } from './use-undo.ts'
import { useWords } from './words.ts'

const FIRST_FILES = 20
/** The server cuts each diff of a preview here. */
const PREVIEWED_LINES = 1000

interface Props {
  /** Without an entry, all the session's edits of the file are undone. */
  entry: Entry | undefined
  files: ChangedFile[]
  isOneFile?: boolean
  onClose(): void
}

export function UndoSheet({ entry, files, isOneFile, onClose }: Props) {
  const { say, format } = useLanguage()
  const words = useWords()
  const namesOf = (some: ChangedFile[]) => some.map(({ name }) => name)
  const { request, report, problem, isBusy, preview, confirm } = useUndo({
    entry: entry?.index,
    paths: isOneFile ? namesOf(files) : undefined,
  })
  const [leftOut, setLeftOut] = useState<string[]>([])
  const turn = entry && joinWithDots([say.turn(entry.turn), entry.summary])
  const title = isOneFile
    ? words.undo.ofFile(format.fileName(nameOf(files[0]?.name ?? '')))
    : words.undo.ofTurn(turn ?? '')

  const scroller = useRef<HTMLDivElement>(null)
  // A new answer replaces the button that had the focus. It must not land on the one that confirms.
  // biome-ignore lint/correctness/useExhaustiveDependencies: Each answer is read from its start.
  useEffect(() => {
    scroller.current?.scrollTo({ top: 0 })
    if (document.activeElement === document.body) scroller.current?.focus()
  }, [report, problem])

  if (report && !report.preview) {
    return (
      <Sheet title={title} onClose={onClose}>
        <UndoOutcome report={report} prompt={entry?.summary} onClose={onClose} />
      </Sheet>
    )
  }

  const failed = report?.failed ?? []
  const isRefused = ({ name, oldName }: ChangedFile) => failed.some(({ subject }) => [name, oldName].includes(subject))
  const asked = files.filter(({ name }) => request.paths?.includes(name) ?? true)
  const others = asked.filter((file) => !isRefused(file))
  const previewOthers = () => {
    setLeftOut([...leftOut, ...namesOf(asked.filter(isRefused))])
    preview({ ...request, paths: namesOf(others) })
  }
  const hasOthers = others.length < asked.length && others.length > 0 && Boolean(report?.files.length)
  const isOnlyOpen = failed.length > 0 && failed.every(({ code }) => code === 'turn-open')

  return (
    <Sheet title={title} onClose={onClose}>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: The keyboard must be able to scroll this box. */}
      <div class="wi-scroller" tabIndex={0} ref={scroller}>
        <div class="wi-changes wi-undo">
          {isOneFile && <p class="wi-detail">{turn ?? words.wholeSession}</p>}
          {problem && <Reason problem={problem} />}
          {!report && isBusy && <Loading />}
          {failed.length > 0 && <Remarks headline={words.undo.refused} remarks={failed} />}
          {report?.plan && (
            <>
              <p>{words.undo.intro}</p>
              {request.evenIfOpen && <Caution>{words.undo.evenIfOpen}</Caution>}
              {leftOut.length > 0 && <Caution>{words.undo.leftOut(format.fileName(leftOut.join(', ')))}</Caution>}
              {report.warnings.map((warning) => (
                <Reason key={warning.message} problem={warning} />
              ))}
            </>
          )}
          {report && report.skipped.length > 0 && <Remarks remarks={report.skipped} />}
          {report?.plan && <PlannedFiles files={report.files} />}
        </div>
      </div>
      <div class="wi-actions wi-undo-actions">
        <Button onClick={onClose}>{say.cancel}</Button>
        {isOnlyOpen && <Button onClick={() => preview({ ...request, evenIfOpen: true })}>{words.undo.crashed}</Button>}
        {!report?.plan && !isBusy && <Button onClick={() => preview(request)}>{words.undo.again}</Button>}
        {hasOthers && (
          <Button isPrimary onClick={previewOthers}>
            {words.undo.others(others.length)}
          </Button>
        )}
        {report?.plan && (
          <Button isPrimary onClick={confirm && onFirstClick(confirm)}>
            {isBusy && <Icon name="running" />}
            {request.evenIfOpen ? words.undo.confirmOpen : words.undo.confirm(report.files.length)}
          </Button>
        )}
      </div>
    </Sheet>
  )
}

const ACTION_TONES = { modify: 'calm', create: 'good', delete: 'alarm' }

function PlannedFiles({ files }: { files: Undo['files'] }) {
  const words = useWords()
  const [shown, more] = useShowMore(files, FIRST_FILES)
  return (
    <>
      {shown.map(({ name, action, hunks }) => (
        <div key={name} class="wi-planned-file">
          <p>
            <FileName name={name} />
            <Chip tone={ACTION_TONES[action]}>{words.undo.actions[action]}</Chip>
          </p>
          {hunks.length > 0 ? <DiffView hunks={hunks} name={name} /> : <Note>{words.undo.noText}</Note>}
          {hunks.reduce((sum, { lines }) => sum + lines.length, 0) >= PREVIEWED_LINES && (
            <Note>{words.undo.cut(PREVIEWED_LINES)}</Note>
          )}
        </div>
      ))}
      {more}
    </>
  )
}
