import { useContext, useEffect, useRef, useState } from 'preact/hooks'
import type { Rule } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { Button, Choice, Switch } from '../../ui/controls.tsx'
import { onEscape } from '../../ui/keyboard.ts'
import { ServerText } from '../../ui/notices.tsx'
import { CONDITIONS, type Condition, useSessionScope } from './descriptions.tsx'
import { RuleTrial } from './RuleTrial.tsx'
import { addRule, ReloadContext, useExplainFailure } from './routes.ts'
import { type RuleDraft, swapPendingDraft } from './rule-draft.ts'
import { useWords } from './words.ts'

const UNITS: Partial<Record<Condition, string>> = {
  contextOver: '%',
  costOver: 'USD',
  repeats: '×',
  limitOver: '%',
  budgetOver: '%',
}

export function RuleForm({ draft, onClose }: { draft: RuleDraft; onClose(added?: Rule): void }) {
  const { say, tag } = useLanguage()
  const words = useWords()
  const reload = useContext(ReloadContext)
  const explainFailure = useExplainFailure()
  const { sessionId, project } = useSessionScope()
  const form = useRef<HTMLFormElement>(null)
  const [kind, setKind] = useState('call')
  const [typed, setTyped] = useState(draft.typed ?? {})
  const [collision, setCollision] = useState(draft.collision ?? false)
  const [chosenScope, setScope] = useState(draft.scope ?? 'session')
  const [chosenAction, setAction] = useState(draft.action)
  const [once, setOnce] = useState(draft.once ?? false)
  const [isBusy, setBusy] = useState(false)
  const [refusal, setRefusal] = useState<{ headline: string; detail: string }>()
  useEffect(() => {
    form.current?.scrollIntoView({ block: 'nearest' })
    form.current?.querySelector('input')?.focus()
  }, [])

  // A gate has no session and no other condition, and usually stops its pipeline.
  const isGate = kind === 'gate'
  const conditions = CONDITIONS.filter((name) => (name === 'gate') === isGate)
  const { session: ofSession, project: ofProject, all } = words.scopes
  const scopes = { ...(!isGate && { session: ofSession }), ...(project && { project: ofProject }), all }
  const scope = (chosenScope in scopes ? chosenScope : 'all') as keyof typeof scopes
  const action = chosenAction ?? (isGate ? 'stop' : 'pause')

  // Numbers are sent as the text that was typed, so that the server alone decides what is valid.
  // Spaces around the text to match are significant, so only that field is not trimmed.
  const given = conditions
    .filter((name) => typed[name]?.trim())
    .map((name) => [name, name === 'match' ? typed[name] : typed[name]?.trim()] as const)
  const forCollisions = collision && !isGate
  const hasCondition = given.length > 0 || forCollisions
  const isInLogs = !given.some(([name]) => ['gate', 'limitOver', 'budgetOver'].includes(name))
  const where = { session: { session: sessionId }, project: { project }, all: {} }[scope]
  const rule = { ...Object.fromEntries(given), ...(forCollisions && { collision }), ...where }

  const submit = async (event: Event) => {
    event.preventDefault()
    if (isBusy) return
    if (!hasCondition) return setRefusal({ headline: words.noCondition, detail: '' })
    setBusy(true)
    try {
      const added = await addRule({ ...rule, action, once })
      reload()
      onClose(added)
    } catch (error) {
      setRefusal(explainFailure(error))
      setBusy(false)
    }
  }
  const type = (name: Condition, text: string) => {
    setTyped((others) => ({ ...others, [name]: text }))
    setRefusal(undefined)
  }

  // The server's message starts with the field's key, but the user knows the field by its label.
  const invalidField = conditions.find((name) => refusal?.detail.startsWith(`"${name}"`))
  const detail = invalidField ? refusal?.detail.replace(invalidField, words.fields[invalidField]) : refusal?.detail
  const translated = invalidField ? words.invalidField(words.fields[invalidField]) : refusal?.headline
  return (
    <form
      class="wi-rule-form"
      aria-label={words.addRule}
      ref={form}
      onSubmit={submit}
      onKeyDown={onEscape(() => onClose())}
    >
      <Choice label={words.kind} titles={words.kinds} current={kind} onChoose={setKind} />
      <div class="wi-condition-fields">
        {conditions.map((name) => (
          <ConditionField
            key={name}
            name={name}
            text={typed[name] ?? ''}
            isInvalid={name === invalidField}
            onType={(text) => type(name, text)}
          />
        ))}
      </div>
      {!isGate && (
        <Switch isOn={collision} title={words.collisionHint} onClick={() => setCollision(!collision)}>
          {words.collisionField}
        </Switch>
      )}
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
        <Button onClick={() => onClose()}>{say.cancel}</Button>
        <button type="submit" class="wi-button wi-primary" aria-disabled={isBusy}>
          {words.add}
        </button>
      </div>
      {/* The trial comes last, so that its answer never moves a button from under the pointer. */}
      {hasCondition && isInLogs && (
        <RuleTrial
          rule={rule}
          scope={words.scopes[scope]}
          onLeave={() => swapPendingDraft({ typed, collision, scope, action, once })}
        />
      )}
      {!isInLogs && !isGate && <p class="wi-detail">{words.trial.notInLogs}</p>}
    </form>
  )
}

interface FieldProps {
  name: Condition
  text: string
  isInvalid: boolean
  onType(text: string): void
}

function ConditionField({ name, text, isInvalid, onType }: FieldProps) {
  const words = useWords()
  const examples: Partial<Record<Condition, string>> = words.examples
  const unit = UNITS[name]
  return (
    <label data-condition={name}>
      <span class="wi-meta">{words.fields[name]}</span>
      <span class="wi-field">
        <input
          name={name}
          value={text}
          onInput={({ currentTarget }) => onType(currentTarget.value)}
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
