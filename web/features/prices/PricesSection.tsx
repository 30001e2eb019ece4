import { useRef, useState } from 'preact/hooks'
import { post, problemOf } from '../../api/client.ts'
import type { PriceList, PriceSource, PriceUpdate, Problem, Rates } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { ProblemNotice, ServerText, Warnings } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { PriceForm } from './PriceForm.tsx'
import { RateFigures } from './RateFigures.tsx'
import { useOutcome } from './use-outcome.tsx'
import { usePriceWords } from './words.ts'

interface Props {
  table: PriceSource
  /** Of these, the prices that the user entered are shown. */
  models: PriceList['models'] | undefined
  onChange(): void
}

/** Shows the prices that the user entered, and the age of the list prices with a way to update them. */
export function PricesSection({ table, models = [], onChange }: Props) {
  const words = usePriceWords()
  const [outcome, setOutcome] = useOutcome()
  const entered = models.filter(({ origin }) => origin === 'entered')
  const onDone = (text: string) => {
    setOutcome(text)
    onChange()
  }
  return (
    <Section name="prices" title={words.title}>
      <div class="wi-card">
        {outcome}
        <ul class="wi-rate-list">
          {entered.map(({ model, price }) => (
            <EnteredPrice key={model} model={model} rates={price} onDone={onDone} />
          ))}
          <ListPrices table={table} onChange={onChange} />
        </ul>
      </div>
    </Section>
  )
}

function EnteredPrice({ model, rates, onDone }: { model: string; rates: Rates; onDone(text: string): void }) {
  const words = usePriceWords()
  const row = useRef<HTMLLIElement>(null)
  const [isOpen, setOpen] = useState(false)
  const [problem, setProblem] = useState<Problem>()
  const close = () => {
    setOpen(false)
    row.current?.querySelector('button')?.focus()
  }
  const onSaved = () => {
    setOpen(false)
    onDone(words.changed(model))
  }
  const remove = () =>
    post('prices/unset', {}, { model }).then(
      () => onDone(words.removed(model)),
      (error) => setProblem(problemOf(error)),
    )
  return (
    <li ref={row}>
      <div class="wi-price-heading">
        <bdi class="wi-text wi-name" title={model}>
          {model}
        </bdi>
        <div class="wi-buttons">
          <Button aria-label={words.changeFor(model)} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {words.change}
          </Button>
          <Button aria-label={words.removeFor(model)} onClick={remove}>
            {words.remove}
          </Button>
        </div>
      </div>
      {isOpen ? (
        <PriceForm model={model} rates={rates} onSaved={onSaved} onCancel={close} />
      ) : (
        <>
          <p class="wi-detail">{words.yours}</p>
          <RateFigures rates={rates} />
        </>
      )}
      {problem && <ProblemNotice problem={problem} />}
    </li>
  )
}

function ListPrices({ table, onChange }: { table: PriceSource; onChange(): void }) {
  const { format } = useLanguage()
  const words = usePriceWords()
  const [state, setState] = useState<{ isBusy?: boolean; update?: PriceUpdate; problem?: Problem }>({})
  const update = async () => {
    setState({ isBusy: true })
    try {
      setState({ update: await post('prices/update', {}, {}) })
      onChange()
    } catch (error) {
      setState({ problem: problemOf(error) })
    }
  }
  const sources = table.sources.map(({ source, date }) => `${source} (${date})`).join(', ')
  return (
    <li>
      <div class="wi-price-heading">
        <span>{words.age(table.ageDays)}</span>
        <Button onClick={state.isBusy ? undefined : update}>{state.isBusy ? words.updating : words.update}</Button>
      </div>
      <p class="wi-detail">
        {words.builtIn(sources)}{' '}
        {table.downloadedFrom && words.downloaded(format.time(table.downloadedAt), table.downloadedFrom)}
      </p>
      {state.problem && <UpdateFailure problem={state.problem} />}
      {state.update && <Changes update={state.update} />}
    </li>
  )
}

function UpdateFailure({ problem }: { problem: Problem }) {
  const headlines: Record<string, string | undefined> = usePriceWords().failures
  const headline = headlines[problem.code]
  if (!headline) return <ProblemNotice problem={problem} />
  return (
    <div class="wi-notice" role="alert">
      <Icon name="warning" tone="caution" />
      <div>
        <p>{headline}</p>
        <ServerText>{problem.message}</ServerText>
      </div>
    </div>
  )
}

const FIRST_CHANGES = 5

function Changes({ update: { changes, unchangedCount, warnings } }: { update: PriceUpdate }) {
  const { say, format } = useLanguage()
  const words = usePriceWords()
  // A changed price matters more than that of a model which nobody here may have used.
  const sorted = changes.toSorted((a, b) => Number(!a.before) - Number(!b.before))
  const [shown, more] = useShowMore(sorted, FIRST_CHANGES)
  const textOf = ({ input, output }: Rates) => `${format.price(input)} / ${format.price(output)}`
  return (
    <div class="wi-price-changes">
      <p role="status">{words.updated(changes.length, unchangedCount)}</p>
      {changes.length > 0 && <p class="wi-detail">{words.changeColumns}</p>}
      <dl>
        {shown.map(({ model, before, after }) => (
          <div key={model}>
            <dt>{model}</dt>
            <dd>
              <span class="wi-faint">{before ? textOf(before) : words.isNew} →</span> {textOf(after)}
            </dd>
          </div>
        ))}
      </dl>
      {more}
      <Warnings summary={say.serverWarnings(warnings.length)} warnings={warnings} />
    </div>
  )
}
