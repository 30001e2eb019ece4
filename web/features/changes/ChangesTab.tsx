// The Changes tab shows the net change of the whole session or of one turn, file by file.

import { useContext, useEffect, useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { Changes } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import type { Entry } from '../../session/entries.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { type Detail, useDetail } from '../../session/use-detail.ts'
import { useEntryOf, useSession } from '../../session/use-session.ts'
import { adoptStyles } from '../../ui/adopt-styles.ts'
import { Button, IconButton } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { FetchStatus, Placeholder } from '../../ui/notices.tsx'
import { ShownContext } from '../../ui/Root.tsx'
import { Select } from '../../ui/Select.tsx'
import { ChangedFiles } from './ChangedFiles.tsx'
import styles from './changes.css' with { type: 'text' }
import { LineCounts } from './LineCounts.tsx'
import { Note } from './Note.tsx'
import { UndoSheet } from './UndoSheet.tsx'
import { useChanges } from './use-changes.ts'
import { useWords } from './words.ts'

adoptStyles(styles)

export function ChangesTab() {
  const words = useWords()
  const { counts, scope, refresh } = useChanges()
  const entry = useEntryOf(scope)
  useRefreshOnReturn(refresh)
  const element = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => {
    if (!scope.path) element.current?.closest('.wi-scroller')?.scrollTo({ top: 0 })
  }, [scope])
  return (
    <div class="wi-changes" ref={element}>
      <div class="wi-changes-scope">
        <ScopeChoice entry={entry} />
        <IconButton icon="refresh" label={words.refresh} onClick={refresh} />
      </div>
      {entry ? <TurnChanges key={entry.key} entry={entry} /> : <NetChange of={counts} />}
    </div>
  )
}

/** Only the open files are watched, so the others are compared with the disk again when the user comes back. */
function useRefreshOnReturn(refresh: () => void): void {
  const isShown = useContext(ShownContext)
  const wasHidden = useRef(false)
  // biome-ignore lint/correctness/useExhaustiveDependencies: Every `refresh` does the same.
  useEffect(() => {
    if (isShown && wasHidden.current) refresh()
    wasHidden.current = !isShown
    if (!isShown) return
    addEventListener('focus', refresh)
    return () => removeEventListener('focus', refresh)
  }, [isShown])
}

/** Returns the entries that have edits, latest first. */
function useEditingEntries(): Entry[] {
  const { entries = [] } = useSession().outline
  const edited = useChanges().counts.body?.entries
  return useMemo(() => {
    const indexes = new Set(edited?.map(({ entry }) => entry))
    return entries.filter(({ index }) => indexes.has(index)).reverse()
  }, [entries, edited])
}

function useTurnTitle(): (entry: Entry) => string {
  const { say } = useLanguage()
  const words = useWords()
  return ({ turn, undone, summary }) =>
    joinWithDots([undone ? words.rewoundTurn(say.turn(turn)) : say.turn(turn), summary])
}

function ScopeChoice({ entry }: { entry: Entry | undefined }) {
  const words = useWords()
  const { setScope } = useChanges()
  const titleOf = useTurnTitle()
  const choices = [...useEditingEntries(), ...(entry ? [entry] : [])]
  // An object would put keys that are plain numbers in rising order.
  const optionOf = ({ index }: Entry) => `#${index}`
  return (
    <Select
      label={words.scope}
      titles={{ '': words.wholeSession, ...Object.fromEntries(choices.map((each) => [optionOf(each), titleOf(each)])) }}
      value={entry ? optionOf(entry) : ''}
      onChoose={(value) => setScope({ entry: value ? Number(value.slice(1)) : null })}
    />
  )
}

function TurnChanges({ entry }: { entry: Entry }) {
  const { id } = useSession()
  const { revision } = useChanges()
  const detail = useDetail(() => get('sessions/{id}/changes', { id, entry: entry.index, detail: 'counts' }), {
    request: entry.index,
    revision,
    retriesAtNewRevision: true,
  })
  return <NetChange of={detail} entry={entry} />
}

function NetChange({ of: detail, entry }: { of: Detail<Changes>; entry?: Entry }) {
  const words = useWords()
  const { read, showSheet } = useNavigation()
  const { body: changes } = detail
  if (!changes) return <FetchStatus of={detail} />

  const undoTurn = () => showSheet((onClose) => <UndoSheet entry={entry} files={changes.files} onClose={onClose} />)
  return (
    <>
      {changes.total > 0 && (
        <div class="wi-changes-total">
          <p>
            <span class="wi-name">{words.files(changes.total)}</span> <LineCounts of={changes} />
          </p>
          {entry && (
            <div class="wi-buttons">
              <button type="button" class="wi-link" onClick={() => read({ entry: entry.index })}>
                {words.readTurn}
              </button>
              <Button onClick={undoTurn}>
                <Icon name="undone" />
                {words.undo.turn}
              </Button>
            </div>
          )}
        </div>
      )}
      <FetchStatus of={detail} />
      {changes.commandCount > 0 && <Note>{words.commands(changes.commandCount)}</Note>}
      {!entry && <RewoundNote />}
      {changes.total > 0 ? (
        <ChangedFiles changes={changes} entry={entry} />
      ) : (
        <Placeholder>{entry ? words.noneInTurn : words.none}</Placeholder>
      )}
    </>
  )
}

function RewoundNote() {
  const { say } = useLanguage()
  const words = useWords()
  const { setScope } = useChanges()
  const rewound = useEditingEntries().filter(({ undone }) => undone)
  if (rewound.length === 0) return null
  return (
    <Note>
      {words.rewound(rewound.length)}
      {rewound.toReversed().map(({ key, index, turn, summary }) => (
        <button key={key} type="button" class="wi-link" title={summary} onClick={() => setScope({ entry: index })}>
          {say.turn(turn)}
        </button>
      ))}
    </Note>
  )
}
