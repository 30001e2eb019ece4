import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import { problemOf } from '../api/client.ts'
import { useLanguage } from '../i18n/language.ts'
import { Button } from '../ui/Button.tsx'
import { Choice } from '../ui/Choice.tsx'
import { onEscape } from '../ui/keys.ts'
import { explain } from '../ui/notices.tsx'
import { Switch } from '../ui/Switch.tsx'
import { addRule } from './routes.ts'
import { type Action, CONDITIONS, type Condition } from './types.ts'
import { ReloadContext } from './use-change.ts'
import { usePlace } from './use-place.ts'
import { useWords } from './words.ts'

const UNITS: Partial<Record<Condition, string>> = { contextOver: '%', costOver: '$', repeats: '×' }

export function RuleForm({ onClose }: { onClose(): void }) {
  const { say } = useLanguage()
  const words = useWords()
  const reload = useContext(ReloadContext)
  const { sessionId, project } = usePlace()
  const form = useRef<HTMLFormElement>(null)
  const [kind, setKind] = useState('call')
  const [chosenScope, setScope] = useState('session')
  const [chosenAction, setAction] = useState<Action>()
  const [once, setOnce] = useState(false)
  const [isBusy, setBusy] = useState(false)
  const [complaint, setComplaint] = useState('')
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
      // Spaces around a text to look for are part of it.
      .map(([name, value]) => [name, name === 'match' ? String(value) : String(value).trim()] as const)
      .filter(([, value]) => value.trim())
    if (given.length === 0) return setComplaint(words.noCondition)
    const where = { session: { session: sessionId }, project: { project } }[scope]
    setBusy(true)
    try {
      await addRule({ ...Object.fromEntries(given), ...where, action, once })
      reload()
      onClose()
    } catch (error) {
      const { headline, detail } = explain(problemOf(error), say)
      setComplaint(detail || headline)
      setBusy(false)
    }
  }

  // The server starts its complaint with the key, which the user knows by its label.
  const faulty = conditions.find((name) => complaint.startsWith(`"${name}"`))
  return (
    <form class="wi-rule-form" aria-label={words.addRule} ref={form} onSubmit={submit} onKeyDown={onEscape(onClose)}>
      <Choice label={words.kind} titles={words.kinds} current={kind} onChoose={setKind} />
      <div class="wi-condition-fields">
        {conditions.map((name) => (
          <ConditionField key={name} name={name} isFaulty={name === faulty} />
        ))}
      </div>
      {!isGate && <p class="wi-detail">{words.allMustHold}</p>}
      <Choice label={words.scope} titles={scopes} current={scope} onChoose={setScope} />
      <div class="wi-buttons">
        <Choice
          label={words.action}
          titles={words.actions}
          current={action}
          onChoose={(name) => setAction(name as Action)}
        />
        <Switch isOn={once} onClick={() => setOnce(!once)}>
          {words.once}
        </Switch>
      </div>
      {complaint && (
        <p class="wi-detail wi-error" role="alert">
          {faulty ? complaint.replace(faulty, words.fields[faulty]) : complaint}
        </p>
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

function ConditionField({ name, isFaulty }: { name: Condition; isFaulty: boolean }) {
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
          aria-invalid={isFaulty}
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
