import { useLayoutEffect, useRef, useState } from 'preact/hooks'
import { type BodyOf, post, problemOf } from '../../api/client.ts'
import type { Problem, Rates } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Button } from '../../ui/controls.tsx'
import { onEscape } from '../../ui/keyboard.ts'
import { ProblemNotice } from '../../ui/notices.tsx'
import { usePriceWords } from './words.ts'

const FIELDS = ['input', 'output', 'cacheRead', 'cacheWrite'] as const
type Field = (typeof FIELDS)[number]

const isOptional = (field: Field) => field === 'cacheRead' || field === 'cacheWrite'

/** Reads a rate as a price list shows it, or as a Chinese input method types it. Returns NaN for anything else. */
function parseRate(typed: string): number {
  const text = typed
    .normalize('NFKC')
    .replace('。', '.')
    .replace(/^\$\s*/, '')
  return /^(\d+\.?\d*|\.\d+)(e-\d+)?$/.test(text) ? Number(text) : Number.NaN
}

/** A cache rate that equals the input's starts empty, so that it goes on following the input's. */
function firstText(field: Field, rates: Rates | undefined): string {
  return !rates || (isOptional(field) && rates[field] === rates.input) ? '' : String(rates[field])
}

interface Props {
  model: string
  /** These are the rates that were entered before, if any. */
  rates?: Rates
  onSaved(): void
  onCancel(): void
}

/** Gives a model the user's own price. */
export function PriceForm({ model, rates, onSaved, onCancel }: Props) {
  const { say, currency } = useLanguage()
  const words = usePriceWords()
  const form = useRef<HTMLFormElement>(null)
  const [invalid, setInvalid] = useState<Field>()
  const [problem, setProblem] = useState<Problem>()
  const [isBusy, setBusy] = useState(false)
  const inputOf = (field: Field) => form.current?.querySelector<HTMLInputElement>(`[name="${field}"]`)
  useLayoutEffect(() => form.current?.querySelector('input')?.focus(), [])

  const submit = async (event: Event) => {
    event.preventDefault()
    if (isBusy) return
    setProblem(undefined)
    const body: BodyOf<'prices/set'> = { model, input: 0, output: 0 }
    for (const field of FIELDS) {
      const typed = inputOf(field)?.value.trim() ?? ''
      if (!typed && isOptional(field)) continue
      body[field] = parseRate(typed)
      if (Number.isFinite(body[field])) continue
      setInvalid(field)
      inputOf(field)?.focus()
      return
    }
    setInvalid(undefined)
    setBusy(true)
    try {
      await post('prices/set', {}, body)
      onSaved()
    } catch (error) {
      setProblem(problemOf(error))
      setBusy(false)
    }
  }

  return (
    <form
      class="wi-price-form"
      aria-label={words.priceOf(model)}
      ref={form}
      onSubmit={submit}
      onKeyDown={onEscape(onCancel)}
    >
      <p class="wi-detail">
        {words.unit}
        {currency.code !== 'USD' && words.unitBeside(currency.code, currency.perUsd)}
      </p>
      <div class="wi-price-fields">
        {FIELDS.map((field) => (
          <label key={field}>
            <span class="wi-meta">{words.rates[field]}</span>
            <span class="wi-field">
              <input
                name={field}
                defaultValue={firstText(field, rates)}
                placeholder={isOptional(field) ? words.asInput : undefined}
                inputMode="decimal"
                autocomplete="off"
                aria-required={!isOptional(field)}
                aria-invalid={field === invalid}
              />
              <span class="wi-meta">USD</span>
            </span>
          </label>
        ))}
      </div>
      {invalid && (
        <p class="wi-detail wi-error" role="alert">
          {words.notANumber(words.rates[invalid])}
        </p>
      )}
      {problem && <ProblemNotice problem={problem} />}
      <div class="wi-actions">
        <Button onClick={onCancel}>{say.cancel}</Button>
        <button type="submit" class="wi-button wi-primary" aria-disabled={isBusy}>
          {words.save}
        </button>
      </div>
    </form>
  )
}
