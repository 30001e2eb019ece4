import { useEffect, useRef, useState } from 'preact/hooks'
import { get } from '../../../api/client.ts'
import type { ModelCall } from '../../../api/types.ts'
import { joinWithDots } from '../../../i18n/formats.ts'
import { type Language, useLanguage } from '../../../i18n/language.ts'
import { isUndone } from '../../../session/entries.ts'
import { costText, percentOf } from '../../../session/figures.ts'
import { useNavigation } from '../../../session/navigation.tsx'
import { type Detail, useDetail } from '../../../session/use-detail.ts'
import { useSession } from '../../../session/use-session.ts'
import { indexAfterKey } from '../../../ui/keyboard.ts'
import { FetchStatus, Placeholder } from '../../../ui/notices.tsx'
import { Section } from '../../../ui/Section.tsx'
import { Plot } from './plot.ts'

export function PromptChart() {
  const { say, tag } = useLanguage()
  const detail = useCalls()
  const calls = detail.body
  return (
    <Section name="chart" title={say.chart.title} count={calls && say.calls(calls.length)}>
      <div class="wi-card">
        <FetchStatus of={detail} />
        {calls && (calls.length < 2 ? <Placeholder>{say.chart.empty}</Placeholder> : <Chart key={tag} calls={calls} />)}
      </div>
    </Section>
  )
}

function Chart({ calls }: { calls: ModelCall[] }) {
  const language = useLanguage()
  const { say, format } = language
  const { goTo } = useNavigation()
  const element = useRef<HTMLDivElement>(null)
  const plot = useRef<Plot>(undefined)
  const [pointed, setPointed] = useState<number>()
  const [isZoomed, setIsZoomed] = useState(false)
  const choose = useRef((_index: number) => {})
  choose.current = (index) => calls[index] && goTo(calls[index].place)

  useEffect(() => {
    if (!element.current) return
    const listeners = { compact: format.compact, onPoint: setPointed, onZoom: setIsZoomed }
    plot.current = new Plot(element.current, { ...listeners, onChoose: (index) => choose.current(index) })
    return () => plot.current?.destroy()
  }, [format])
  useEffect(() => plot.current?.show(calls), [calls])

  const last = calls.length - 1
  const index = Math.min(pointed ?? last, last)
  const onKeyDown = (event: KeyboardEvent) => {
    const page = Math.ceil(calls.length / 20)
    const steps = { ArrowLeft: -1, ArrowRight: 1, PageDown: -page, PageUp: page }
    if (event.key === 'Enter') choose.current(index)
    const next = indexAfterKey(event, steps, index, calls.length)
    if (next === undefined) return
    plot.current?.point(next)
    setPointed(next)
  }

  const readout = describe(calls[index] as ModelCall, index, language)
  return (
    <>
      <div class="wi-readout">
        <span class="wi-text">{readout.title}</span>
        <span class="wi-value">{readout.size}</span>
        <span class="wi-text wi-meta">{readout.facts}</span>
        <span class="wi-meta">{readout.cost}</span>
      </div>
      <div
        class="wi-plot"
        ref={element}
        role="slider"
        tabIndex={0}
        aria-label={say.chart.title}
        aria-valuemin={1}
        aria-valuemax={calls.length}
        aria-valuenow={index + 1}
        aria-valuetext={Object.values(readout).join(', ')}
        onKeyDown={onKeyDown}
      />
      <p class="wi-legend wi-meta">
        {calls.some((call) => call.afterCompaction) && <span data-key="compaction">{say.chart.compaction}</span>}
        {calls.some((call) => call.modelSwitched) && <span data-key="switch">{say.chart.modelSwitch}</span>}
        {calls.some((call) => call.cacheBreak) && <span data-key="break">{say.chart.cacheBreak}</span>}
        {isZoomed ? (
          <button type="button" class="wi-link" onClick={() => plot.current?.resetZoom()}>
            {say.chart.resetZoom}
          </button>
        ) : (
          <span>{say.chart.hint}</span>
        )}
      </p>
    </>
  )
}

function describe(call: ModelCall, index: number, language: Language) {
  const { say, format } = language
  const events = joinWithDots([
    isUndone(call.place) && say.undone.mark,
    call.afterCompaction && say.chart.afterCompaction,
    call.modelSwitched && `→ ${call.model ?? say.cost.unnamedModel}`,
    call.cacheBreak && say.chart.cacheBreak,
  ])
  const cached = say.chart.cached(format.percent(percentOf(call.tokens.cacheReadTokens, call.promptTokens)))
  return {
    title: joinWithDots([say.chart.call(index + 1), say.turn(call.place.turn ?? 0), format.time(call.time)]),
    size: format.count(call.promptTokens),
    facts: joinWithDots([events, cached, !call.modelSwitched && call.model]),
    cost: costText(language, call.usd),
  }
}

/** Fetches the model calls that sent the conversation. An update fetches only those that can have changed. */
function useCalls(): Detail<ModelCall[]> {
  const { id, update } = useSession()
  const cached = useRef({ basis: '', settled: [] as ModelCall[] })
  return useDetail(async () => {
    const basis = `${update?.outline.epoch} ${update?.pricesRevision}`
    const kept = basis === cached.current.basis ? cached.current.settled : []
    const calls = kept.concat((await get('sessions/{id}/calls', { id, offset: kept.length })).calls)
    cached.current = { basis, settled: calls.slice(0, update?.outline.settledCalls) }
    return calls.filter(
      ({ purpose, promptTokens }) => purpose !== 'compaction' && purpose !== 'aside' && promptTokens > 0,
    )
  })
}
