// This draws the prompt-size chart with uPlot. The x value is a call's number, counted from 1.

import uPlot from 'uplot'
import type { ModelCall } from '../../../api/types.ts'

const HEIGHT = 148
/** With more marks than this in view, they are drawn as short ticks so that they do not hide the curve. */
const MAX_FULL_MARKS = 30
const DRAG_PX = 5

interface Listeners {
  compact(tokens: number): string
  /** Receives the index of the call under the pointer, or undefined when the pointer leaves. */
  onPoint(index: number | undefined): void
  onChoose(index: number): void
  onZoom(isZoomed: boolean): void
}

export class Plot {
  #element: HTMLElement
  #listeners: Listeners
  #chart: uPlot
  #calls: ModelCall[] = []
  #isZoomed = false
  #lifetime = new AbortController()

  constructor(element: HTMLElement, listeners: Listeners) {
    this.#element = element
    this.#listeners = listeners
    this.#chart = new uPlot(this.#options(), [[], []], element)
    this.#followClicks()
    this.#followSurroundings()
  }

  show(calls: ModelCall[]): void {
    this.#calls = calls
    this.#chart.setData([calls.map((_, i) => i + 1), calls.map((call) => call.promptTokens)], !this.#isZoomed)
    if (this.#isZoomed) this.#chart.redraw()
  }

  /** Puts the cursor on a call. */
  point(index: number): void {
    const { min = 0, max = 0 } = this.#chart.scales.x ?? {}
    if (index + 1 < min || index + 1 > max) this.resetZoom()
    this.#chart.batch(() => {}) // This applies the new scale before a position is read from it.
    this.#chart.setCursor({ left: this.#chart.valToPos(index + 1, 'x'), top: 0 }, false)
  }

  resetZoom(): void {
    this.#chart.setScale('x', { min: 1, max: this.#calls.length })
  }

  destroy(): void {
    this.#lifetime.abort()
    this.#chart.destroy()
  }

  #colour = (name: string) => () => getComputedStyle(this.#element).getPropertyValue(`--wi-chart-${name}`)

  #options(): uPlot.Options {
    const font = `11px ${getComputedStyle(this.#element).fontFamily}`
    const axis = { font, stroke: this.#colour('label'), ticks: { show: false }, gap: 4 }
    const line = this.#colour('line')
    const wholeSteps = [1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8].flatMap((power) => [power, 2 * power, 5 * power])
    return {
      width: this.#element.clientWidth,
      height: HEIGHT,
      padding: [8, 20, 0, 0],
      legend: { show: false },
      cursor: { y: false, drag: { dist: DRAG_PX }, points: { size: 7, fill: line, stroke: line } },
      scales: { x: { time: false }, y: { range: (_, __, highest) => [0, (highest ?? 1) * 1.08] } },
      axes: [
        { ...axis, size: 20, space: 56, incrs: wholeSteps, grid: { show: false } },
        {
          ...axis,
          size: 42,
          space: 32,
          grid: { stroke: this.#colour('grid'), width: 1 },
          values: (_, ticks) => ticks.map(this.#listeners.compact),
        },
      ],
      series: [{}, { stroke: line, fill: this.#colour('area'), width: 1.5, points: { show: false } }],
      hooks: {
        draw: [(chart) => this.#drawMarks(chart)],
        setCursor: [({ cursor }) => this.#listeners.onPoint(cursor.idx ?? undefined)],
        setScale: [
          ({ scales }) => {
            this.#isZoomed = (scales.x?.min ?? 1) > 1 || (scales.x?.max ?? Infinity) < this.#calls.length
            this.#listeners.onZoom(this.#isZoomed)
          },
        ],
      },
    }
  }

  #drawMarks(chart: uPlot): void {
    const { ctx: canvas, bbox: area } = chart
    const pixel = uPlot.pxRatio
    const inView = (isMarked: (call: ModelCall) => unknown) =>
      this.#calls
        .flatMap((call, i) => (isMarked(call) ? { call, x: Math.round(chart.valToPos(i + 1, 'x', true)) } : []))
        .filter(({ x }) => x >= area.left - 1 && x <= area.left + area.width + 1)
    const rule = (name: string, dashes: number[], marks: { x: number }[]) => {
      canvas.beginPath()
      for (const { x } of marks) {
        canvas.moveTo(x + 0.5, area.top)
        canvas.lineTo(x + 0.5, area.top + (marks.length > MAX_FULL_MARKS ? 3 * pixel : area.height))
      }
      canvas.setLineDash(dashes.map((length) => length * pixel))
      Object.assign(canvas, { strokeStyle: this.#colour(name)(), lineWidth: pixel }).stroke()
    }

    canvas.save()
    rule(
      'compaction',
      [3, 3],
      inView((call) => call.afterCompaction),
    )
    rule(
      'switch',
      [],
      inView((call) => call.modelSwitched),
    )
    canvas.fillStyle = this.#colour('break')()
    const breaks = inView((call) => call.cacheBreak)
    for (const { call, x } of breaks) {
      canvas.beginPath()
      canvas.arc(
        x,
        chart.valToPos(call.promptTokens, 'y', true),
        (breaks.length > MAX_FULL_MARKS ? 1.5 : 3) * pixel,
        0,
        7,
      )
      canvas.fill()
    }
    canvas.restore()
  }

  #followClicks(): void {
    const { over } = this.#chart
    let pressedAt = 0
    over.addEventListener('mousedown', ({ clientX }) => {
      pressedAt = clientX
    })
    over.addEventListener('click', ({ clientX }) => {
      if (Math.abs(clientX - pressedAt) >= DRAG_PX) return
      this.#listeners.onChoose(this.#chart.posToIdx(clientX - over.getBoundingClientRect().left))
    })
  }

  /** A canvas does not react to its box's size or to the theme, so this redraws it when either changes. */
  #followSurroundings(): void {
    const { signal } = this.#lifetime
    const redraw = () => this.#chart.redraw(false, true)
    const size = new ResizeObserver(() => {
      const width = this.#element.clientWidth
      if (width > 0 && width !== this.#chart.width) this.#chart.setSize({ width, height: HEIGHT })
    })
    const theme = new MutationObserver(redraw)
    size.observe(this.#element)
    theme.observe(document.body, { attributes: true })
    matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw, { signal })
    signal.addEventListener('abort', () => {
      size.disconnect()
      theme.disconnect()
    })
  }
}
