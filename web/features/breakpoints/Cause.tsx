// These parts show what a rule found outside the paused call: another session's change, or a limit that is near.

import type { ComponentChildren } from 'preact'
import type { Allowance, BreakpointHit, Collision } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'
import { agentName } from '../../session/agents.ts'
import { pathWithin } from '../../session/paths.ts'
import { escapeInvisible } from '../../ui/facts.tsx'
import { lazy } from '../../ui/lazy.tsx'
import { usedText } from '../limits/labels.ts'
import { useWords } from './words.ts'

const CollisionDiff = lazy(async () => (await import('./CollisionDiff.tsx')).CollisionDiff)

interface Props {
  hit: BreakpointHit
  /** Shows the other session at its change. */
  onOpen(collision: Collision): void
  /** This offers the hand-off, and is shown only for a limit or a budget. */
  handOff: ComponentChildren
}

export function Cause({ hit: { cause, cwd }, onOpen, handOff }: Props) {
  const { say } = useLanguage()
  const { collision, limit, budget } = cause ?? {}
  const budgetNames: Record<string, string | undefined> = say.limits.budgets
  const [, length, unit] = /^(\d+)([mhd])$/.exec(limit?.name ?? '') ?? []
  const { minute: m, hour: h, day: d } = say.limits.windows
  const limitName = unit ? { m, h, d }[unit as 'm' | 'h' | 'd'](Number(length)) : limit?.name
  return (
    <>
      {collision && <OtherChange collision={collision} cwd={cwd} onOpen={() => onOpen(collision)} />}
      {(limit || budget) && (
        <div class="wi-cause">
          {limit && <Fullness name={limitName ?? ''} of={limit} />}
          {budget && <Fullness name={budgetNames[budget.name] ?? budget.name} of={budget} />}
          {handOff}
        </div>
      )}
    </>
  )
}

function OtherChange({ collision, cwd, onOpen }: { collision: Collision; cwd: string | null; onOpen(): void }) {
  const { say, format } = useLanguage()
  const words = useWords().cause
  const { path, title, agent, time } = collision
  const name = escapeInvisible(pathWithin(cwd, path) ?? path)
  return (
    <div class="wi-cause">
      <p class="wi-name">{words.changed(name, format.time(time))}</p>
      <button type="button" class="wi-link wi-text" onClick={onOpen}>
        {joinWithDots([agentName(agent), escapeInvisible(title ?? '') || say.untitled])}
      </button>
      <CollisionDiff collision={collision} />
      <p class="wi-detail">{words.readAgain}</p>
    </div>
  )
}

function Fullness({ name, of: { usedPercent, resetsAt } }: { name: string; of: Allowance }) {
  const language = useLanguage()
  const { say, format } = language
  const used = say.limits.used(usedText(usedPercent, language))
  const filled = Math.min(usedPercent, 100)
  return (
    <div data-tone={usedPercent >= 100 ? 'alarm' : 'caution'}>
      <p class="wi-name">{joinWithDots([name, used])}</p>
      <div class="wi-bar" role="progressbar" aria-label={name} aria-valuenow={filled} aria-valuetext={used}>
        <span style={{ width: `${filled}%` }} />
      </div>
      {resetsAt !== null && <p class="wi-detail">{say.limits.resets(format.time(resetsAt))}</p>}
    </div>
  )
}
