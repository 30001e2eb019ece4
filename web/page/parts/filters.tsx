// This file holds a page's filters, and the filter fields that several pages share.

import { createContext, type InputHTMLAttributes } from 'preact'
import { useContext, useLayoutEffect, useMemo, useRef } from 'preact/hooks'
import { localZone } from '../../i18n/time-zone.ts'
import { Select } from '../../ui/Select.tsx'
import { type Filters, linkToPage, type PageName, visit } from './address.ts'
import { usePageLanguage } from './language.ts'

export const FiltersContext = createContext<{ page: PageName; filters: Filters }>({ page: 'sessions', filters: {} })

/** Returns the present page's filters, which live in the address, and a setter that also resets the paging. */
export function useFilters(): [Filters, (change: Filters, series?: string) => void] {
  const { page, filters } = useContext(FiltersContext)
  return [filters, (change, series) => visit(linkToPage(page, { ...filters, offset: '', ...change }), series)]
}

/** True if the range ends before it starts. Both ends are days, written like 2026-03-01. */
export const isRangeReversed = ({ since, until }: Filters) => Boolean(since && until && until < since)

const PAUSE_MS = 150

type TextFilterProps = InputHTMLAttributes<HTMLInputElement> & { name: string }

/** This field sets the filter of its name when the typing pauses, but never while an input method is composing. */
export function TextFilter({ name, ...attributes }: TextFilterProps) {
  const [filters, change] = useFilters()
  const value = filters[name] ?? ''
  const input = useRef<HTMLInputElement>(null)
  const typing = useRef({ sent: '', isComposing: false, timer: 0, change }).current
  typing.change = change

  // The input is uncontrolled, because a render must not undo what has been typed since the last pause.
  useLayoutEffect(() => {
    if (!input.current || value === typing.sent) return
    clearTimeout(typing.timer)
    input.current.value = typing.sent = value
  }, [value, typing])

  const send = () => {
    clearTimeout(typing.timer)
    if (!input.current || typing.isComposing || input.current.value === typing.sent) return
    typing.sent = input.current.value
    typing.change({ [name]: typing.sent }, name)
  }
  const sendAfterPause = () => {
    clearTimeout(typing.timer)
    typing.timer = window.setTimeout(send, PAUSE_MS)
  }
  const onComposition = ({ type }: Event) => {
    typing.isComposing = type === 'compositionstart'
    sendAfterPause()
  }
  // Preact finds an event's name from the element's `on…` property, and these two have none.
  const composition = { oncompositionstart: onComposition, oncompositionend: onComposition }

  return (
    <input
      ref={input}
      name={name}
      autocomplete="off"
      spellcheck={false}
      onInput={sendAfterPause}
      onBlur={send}
      onKeyDown={({ key }) => key === 'Enter' && send()}
      {...composition}
      {...attributes}
    />
  )
}

interface SelectProps {
  name: string
  label: string
  /** Maps each value to its title. The empty value means that nothing is chosen. */
  titles: Record<string, string>
  onFocus?(): void
}

export function SelectFilter({ name, ...props }: SelectProps) {
  const [filters, change] = useFilters()
  return <Select {...props} value={filters[name] ?? ''} onChoose={(value) => change({ [name]: value })} />
}

function zoneTitles(): Record<string, string> {
  const local = localZone()
  const others = ['UTC', ...Intl.supportedValuesOf('timeZone')].filter((zone) => zone !== local)
  return { '': local.replace(/^(?=[+-])/, 'UTC'), ...Object.fromEntries(others.map((zone) => [zone, zone])) }
}

/** Shows the filters for the first day, the last day and their time zone. */
export function DateFilters() {
  const { say } = usePageLanguage()
  const zones = useMemo(zoneTitles, [])
  return (
    <>
      {(['since', 'until'] as const).map((end) => (
        // biome-ignore lint/a11y/noLabelWithoutControl: TextFilter renders an input.
        <label key={end} class="wi-field">
          <span class="wi-meta">{say.filters[end]}</span>
          <TextFilter name={end} type="date" max="9999-12-31" />
        </label>
      ))}
      <SelectFilter name="timezone" label={say.filters.timezone} titles={zones} />
    </>
  )
}
