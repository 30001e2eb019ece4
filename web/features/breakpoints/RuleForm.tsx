import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { problemOf } from '../../api/client.ts'
import type { Rule } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Button, Choice, Switch } from '../../ui/controls.tsx'
import { onEscape } from '../../ui/keyboard.ts'
import { explain, ServerText } from '../../ui/notices.tsx'
import { CONDITIONS, type Condition, useSessionScope } from './descriptions.tsx'
import { addRule, ReloadContext } from './routes.ts'
import { useWords } from './words.ts'

const UNITS: Partial<Record<Condition, string>> = { contextOver: '%', costOver: 'USD', repeats: '×' }

export function RuleForm({ onClose }: { onClose(): void }) {
  const { say, tag } = useLanguage()
  const words = useWords()
  const reload = useContext(ReloadContext)
  const { sessionId, project } = useSessionScope()
  const form = useRef<HTMLFormElement>(null)
  const [kind, setKind] = useState('call')
  const [chosenScope, setScope] = useState('session')
  const [chosenAction, setAction] = useState<Rule['action']>()
  const [once, setOnce] = useState(false)
  const [isBusy, setBusy] = useState(false)
  const [refusal, setRefusal] = useState<ReturnType<typeof explain>>()
  useEffect(() => {
    form.current?.scrollIntoView({ block: 'nearest' })
    form.current?.querySelector('input')?.focus()
  }, [])

  // A gate has no session and no other condition, and usually stops its pipeline.
  const isGate = kind === 'gate'
  const conditions = CONDITIONS.filter((name) => (name === 'gate') === isGate)
  const { session: ofSession, project: ofProject, all } = words.scopes
  const scopes = { ...(!isGate && { session: ofSession }), ...(project && { project: ofProject }), all }
  const scope = chosenScope in scopes ? chosenScope : 'all'
  const action = chosenAction ?? (isGate ? 'stop' : 'pause')

  const submit = async (event: Event) => {
    event.preventDefault()
    if (isBusy || !form.current) return
    const given = [...new FormData(form.current)]
      // Spaces around the text to match are significant, so only that field is not trimmed.
      .map(([name, value]) => [name, name === 'match' ? String(value) : String(value).trim()] as const)
      .filter(([, value]) => value.trim())
    if (given.length === 0) return setRefusal({ headline: words.noCondition, detail: '' })
    const where = { session: { session: sessionId }, project: { project } }[scope]
    setBusy(true)
    try {
      // Numbers are sent as the text that was typed, so that the server alone decides what is valid.
      await addRule({ ...Object.fromEntries(given), ...where, action, once })
      reload()
      onClose()
    } catch (error) {
      setRefusal(explain(problemOf(error), say))
      setBusy(false)
    }
  }

  // The server's message starts with the field's key, but the user knows the field by its label.
  const invalidField = conditions.find((name) => refusal?.detail.startsWith(`"${name}"`))
  const detail = invalidField ? refusal?.detail.replace(invalidField, words.fields[invalidField]) : refusal?.detail
  const translated = invalidField ? words.invalidField(words.fields[invalidField]) : refusal?.headline
  return (
    <form class="wi-rule-form" aria-label={words.addRule} ref={form} onSubmit={submit} onKeyDown={onEscape(onClose)}>
      <Choice label={words.kind} titles={words.kinds} current={kind} onChoose={setKind} />
      <div class="wi-condition-fields">
        {conditions.map((name) => (
          <ConditionField key={name} name={name} isInvalid={name === invalidField} />
        ))}
      </div>
      {!isGate && <p class="wi-detail">{words.allMustMatch}</p>}
      <Choice label={words.scope} titles={scopes} current={scope} onChoose={setScope} />
      <div class="wi-buttons">
        <Choice
          label={words.action}
          titles={words.actions}
          current={action}
          onChoose={(name) => setAction(name as Rule['action'])}
        />
        <Switch isOn={once} onClick={() => setOnce(!once)}>
          {words.once}
        </Switch>
      </div>
      {refusal && (
        <div role="alert">
          <p class="wi-detail wi-error">{(tag === 'en' && detail) || translated}</p>
          {tag !== 'en' && detail && <ServerText>{detail}</ServerText>}
        </div>
      )}
      <div class="wi-actions">
        <Button onClick={onClose}>{say.cancel}</Button>
        <button type="submit" class="wi-button wi-primary" aria-disabled={isBusy}>
          {words.add}
        </button>
      </div>
    </form>
  )
}

function ConditionField({ name, isInvalid }: { name: Condition; isInvalid: boolean }) {
  const words = useWords()
  const examples: Partial<Record<Condition, string>> = words.examples
  const unit = UNITS[name]
  return (
    <label data-condition={name}>
      <span class="wi-meta">{words.fields[name]}</span>
      <span class="wi-field">
        <input
          name={name}
          placeholder={examples[name]}
          inputMode={unit ? 'decimal' : undefined}
          aria-invalid={isInvalid}
          aria-description={unit}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
        />
        {unit && (
          <span class="wi-meta" aria-hidden="true">
            {unit}
          </span>
        )}
      </span>
    </label>
  )
}
