// This folder is the script and the styles inside an exported HTML file, and this file is their entry point. They show
// the JSON that server/features/share/html_export.cpp puts in the file, with the reader's own components.

import { render } from 'preact'
import { useMemo, useState } from 'preact/hooks'
import { joinWithDots } from '../../../i18n/formats.ts'
import { LanguageContext, languageFor, useLanguage } from '../../../i18n/language.ts'
import { agentName } from '../../../session/agents.ts'
import { SessionContext } from '../../../session/use-session.ts'
import { Button } from '../../../ui/controls.tsx'
import { Chip } from '../../../ui/inline.tsx'
import { Placeholder, Warnings } from '../../../ui/notices.tsx'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'
import { EntryHeading, EntryParts } from '../../sessions/reader/entry-view.tsx'
import { editsAt, type ReaderState } from '../../sessions/reader/reader-state.ts'
import { type ExportedEntry, initialStates, type Transcript } from './transcript.ts'
import { forRecipient, useFileWords } from './words.ts'

/** The server cuts a first prompt at this length, without marking the cut. */
const SUMMARY_LENGTH = 120

function titleOf({ title, firstPrompt }: Transcript['session']): string | null {
  return title || (firstPrompt && firstPrompt.length >= SUMMARY_LENGTH ? `${firstPrompt}…` : firstPrompt)
}

function ExportedFile({ session, redacted, entries }: Transcript) {
  const { tag, say } = useLanguage()
  const words = useFileWords()
  const [isExpanded, setExpanded] = useState<boolean>()
  const states = useMemo(() => initialStates(entries, isExpanded), [entries, isExpanded])
  const prompts = entries.filter(({ entry }) => entry && !entry.undone).length
  const total = session.promptCount ?? prompts
  const facts = [
    agentName(session.agent),
    session.model,
    session.createdAt !== null && new Date(session.createdAt).toLocaleDateString(tag, { dateStyle: 'long' }),
    words.prompts(prompts, total),
  ]
  return (
    <main class="wi wi-shared" lang={tag}>
      <header>
        <h1 dir="auto">{withoutTerminalCodes(titleOf(session) || words.untitled)}</h1>
        <p class="wi-meta">{joinWithDots(facts)}</p>
        {session.cwd && <p class="wi-meta">{session.cwd}</p>}
        <div class="wi-buttons">
          <Chip tone={redacted ? 'good' : 'caution'}>{redacted ? words.redacted : words.notRedacted}</Chip>
          <Button onClick={() => setExpanded(!isExpanded)}>{isExpanded ? words.collapse : words.expand}</Button>
        </div>
        <Warnings summary={say.warnings(session.warnings.length)} warnings={session.warnings} />
      </header>
      {states.map(([exported, state], i) => (
        <Entry
          key={String(i)}
          exported={exported}
          state={state}
          skipped={skippedBefore(exported, states[i - 1]?.[0])}
        />
      ))}
      {total === 0 && <Placeholder>{say.outline.empty}</Placeholder>}
      <footer class="wi-meta">{redacted ? words.redactedFooter : words.footer}</footer>
    </main>
  )
}

/** Counts the entries between two neighbours in the file that were not chosen. */
function skippedBefore({ entry }: ExportedEntry, previous: ExportedEntry | undefined): number {
  if (!entry || entry.undone || previous?.entry?.undone) return 0
  return entry.index - (previous?.entry?.index ?? -1) - 1
}

function Entry({ exported, state, skipped }: { exported: ExportedEntry; state: ReaderState; skipped: number }) {
  const { say } = useLanguage()
  const words = useFileWords()
  const { entry, cost, parts, edits } = exported
  const [, setChanges] = useState(0)
  const edit = (change: () => void) => {
    change()
    setChanges((n) => n + 1)
  }
  if (parts.length === 0) return null
  return (
    <article class="wi-reader" data-entry={entry?.index ?? 'start'} data-undone={entry?.undone}>
      {skipped > 0 && <p class="wi-rule wi-skipped">{words.skipped(skipped)}</p>}
      {entry ? (
        <EntryHeading entry={entry} cost={cost} isRunning={false} />
      ) : (
        <p class="wi-rule">{say.reader.opening}</p>
      )}
      <EntryParts
        {...{ parts, state, edit }}
        stepsOf={({ place }) => editsAt(edits, place)}
        isRunning={false}
        isExported
      />
    </article>
  )
}

const transcript: Transcript = JSON.parse(document.getElementById('transcript')?.textContent ?? '')
const { session } = transcript
const language = forRecipient(languageFor(navigator.language))
const outline = { entryAt: () => undefined, retry() {} }
const root = document.createElement('div')
document.getElementById('plain')?.replaceWith(root)
document.documentElement.lang = language.tag
render(
  <LanguageContext.Provider value={language}>
    <SessionContext.Provider value={{ id: session.id, session, outage: null, outline }}>
      <ExportedFile {...transcript} />
    </SessionContext.Provider>
  </LanguageContext.Provider>,
  root,
)
