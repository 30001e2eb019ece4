// This file shows who wrote a file's lines: a gutter beside the text, and a caption that says more than it has room for.

import { useState } from 'preact/hooks'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { agentName } from '../../session/agents.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { useSession } from '../../session/use-session.ts'
import { explain } from '../../ui/notices.tsx'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'
import type { BlameState, Run } from './use-blame.ts'
import { useWords } from './words.ts'

function useDescriptions() {
  const { say, format } = useLanguage()
  const words = useWords()
  const ownId = useSession().session?.id
  return ({ first, last, sessionId, session, place, prompt, time }: Run) => {
    const lines = words.blame.lines(first, last)
    if (!sessionId || !place) return { lines, turn: words.blame.noLog, prompt: words.blame.unexplained }
    const title = sessionId === ownId ? words.blame.thisSession : withoutTerminalCodes(session?.title || say.untitled)
    return {
      lines,
      turn: say.turn(place.turn),
      prompt: withoutTerminalCodes(prompt ?? ''),
      author: joinWithDots([session && agentName(session.agent), session?.subagentOf && words.subagent, title]),
      time: time === null ? undefined : format.time(time),
      isOwn: sessionId === ownId || session?.subagentOf === ownId,
    }
  }
}

interface GutterProps {
  runs: Run[]
  /** Gives the row at which each line starts, and lastly the number of rows. */
  rowStarts: number[]
  /** Is told the first line of the run that the mouse or the focus is on. */
  onPoint(line: number | undefined): void
}

export function BlameGutter({ runs, rowStarts, onPoint }: GutterProps) {
  const words = useWords()
  const { readIn } = useNavigation()
  const describe = useDescriptions()
  const [focused, setFocused] = useState(0)
  // A long file's preview ends before its blame does.
  const shown = runs.filter(({ first }) => first < rowStarts.length)
  const rowOf = (line: number) => rowStarts[Math.min(line, rowStarts.length) - 1] ?? 0

  const onKeyDown = (event: KeyboardEvent) => {
    const button = event.currentTarget as HTMLElement
    const neighbour = { ArrowUp: button.previousElementSibling, ArrowDown: button.nextElementSibling }[event.key]
    if (!(neighbour instanceof HTMLElement)) return
    event.preventDefault()
    neighbour.focus()
  }
  return (
    <fieldset class="wi-blame" aria-label={words.blame.gutter} onMouseLeave={() => onPoint(undefined)}>
      {shown.map((run, i) => {
        const { sessionId, place } = run
        const { lines, turn, prompt, author, time, isOwn } = describe(run)
        return (
          <button
            key={run.first}
            type="button"
            style={{ '--wi-rows': rowOf(run.last + 1) - rowOf(run.first) }}
            data-author={author ? (isOwn ? 'own' : 'other') : 'none'}
            aria-description={joinWithDots([lines, turn, prompt, author, time])}
            tabIndex={i === Math.min(focused, shown.length - 1) ? 0 : -1}
            onMouseEnter={() => onPoint(run.first)}
            onFocus={() => {
              setFocused(i)
              onPoint(run.first)
            }}
            onKeyDown={onKeyDown}
            onClick={() => sessionId && place && readIn(sessionId, { ...place, part: 'reasoning' })}
          >
            <span>
              <span class="wi-text">
                <b>{turn}</b> {author && <span class="wi-blame-prompt">{prompt}</span>}
              </span>{' '}
              {author && run.last > run.first && <span class="wi-text">{author}</span>}
            </span>
          </button>
        )
      })}
    </fieldset>
  )
}

/** Keeps one height whatever it says, so that the text beneath it never moves. */
export function BlameCaption({ blame, line }: { blame: BlameState; line: number | undefined }) {
  const { say } = useLanguage()
  const words = useWords().blame
  const describe = useDescriptions()
  const { runs, problem, percent, reload } = blame

  const content = () => {
    if (problem?.code === 'bad-file') return <p>{words.tooLarge}</p>
    if (problem) {
      return (
        <>
          <p class="wi-text" role="alert" title={problem.message}>
            {explain(problem, say).headline}
          </p>
          <button type="button" class="wi-link" onClick={reload}>
            {say.retry}
          </button>
        </>
      )
    }
    if (percent !== undefined) {
      return (
        <>
          <p>{words.indexing(percent)}</p>
          <div class="wi-bar" role="progressbar" aria-label={words.loading} aria-valuenow={percent}>
            <span style={{ width: `${percent}%` }} />
          </div>
        </>
      )
    }
    if (!runs) return <p class="wi-loading">{words.loading}</p>
    const pointed = runs.find(({ first }) => first === line)
    if (pointed) {
      const { turn, prompt, author, time } = describe(pointed)
      if (!author) return <p>{prompt}</p>
      return (
        <>
          <p class="wi-text wi-name">{joinWithDots([turn, prompt])}</p>
          <p class="wi-text">{joinWithDots([time, author])}</p>
        </>
      )
    }
    const explained = runs.reduce((sum, { sessionId, first, last }) => sum + (sessionId ? last - first + 1 : 0), 0)
    return <p>{explained > 0 ? words.summary(explained, runs.at(-1)?.last ?? 0) : words.noneExplained}</p>
  }
  return <div class="wi-detail wi-blame-caption">{content()}</div>
}
