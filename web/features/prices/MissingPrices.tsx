// This folder shows where prices come from, and lets the user update them or enter their own. This file names the
// models whose price is missing or unsure.

import { useRef, useState } from 'preact/hooks'
import type { Cost } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Caution } from '../../ui/notices.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { PriceForm } from './PriceForm.tsx'
import { useOutcome } from './use-outcome.tsx'
import { usePriceWords } from './words.ts'

interface Props {
  of: Pick<Cost, 'unpricedModels' | 'notes'>
  /** Says what the total leaves out, given the models' names. */
  leftOut(models: string): string
  onChange(): void
}

export function MissingPrices({ of: { unpricedModels, notes }, leftOut, onChange }: Props) {
  const { say } = useLanguage()
  const words = usePriceWords()
  const [outcome, setOutcome] = useOutcome()
  const onSaved = (model: string) => {
    setOutcome(words.saved(model))
    onChange()
  }
  const names = unpricedModels.map((model) => model ?? say.cost.unnamedModel).join(', ')
  return (
    <>
      {outcome}
      {unpricedModels.length > 0 && (
        <PriceOffer text={leftOut(names)} models={unpricedModels.filter((model) => model !== null)} onSaved={onSaved} />
      )}
      {notes.map(({ code, models }) => {
        const text = words.notes[code](models.join(', '))
        if (code === 'priced-from-log') return <PriceOffer key={code} text={text} models={models} onSaved={onSaved} />
        return <Caution key={code}>{text}</Caution>
      })}
    </>
  )
}

const FIRST_MODELS = 4

/** Shows a caution, with a button for each model that opens the form for its price. */
function PriceOffer({ text, models, onSaved }: { text: string; models: string[]; onSaved(model: string): void }) {
  const words = usePriceWords()
  const [opened, setOpened] = useState<string>()
  const opener = useRef<HTMLElement | null>(null)
  const [shown, more] = useShowMore(models, FIRST_MODELS)
  const toggle = (model: string, { currentTarget }: MouseEvent) => {
    opener.current = currentTarget as HTMLElement
    setOpened(model === opened ? undefined : model)
  }
  const close = () => {
    setOpened(undefined)
    opener.current?.focus()
  }
  return (
    <div class="wi-price-offer">
      <div class="wi-notice">
        <Icon name="warning" tone="caution" />
        <div>
          <p class="wi-detail">{text}</p>
          {shown.map((model) => (
            <Button key={model} aria-expanded={model === opened} onClick={(event) => toggle(model, event)}>
              {words.setFor(model)}
            </Button>
          ))}
          {more}
        </div>
      </div>
      {opened !== undefined && models.includes(opened) && (
        <PriceForm
          key={opened}
          model={opened}
          onCancel={close}
          onSaved={() => {
            setOpened(undefined)
            onSaved(opened)
          }}
        />
      )}
    </div>
  )
}
