import { useRef, useState } from 'preact/hooks'
import { dotted } from '../i18n/formats.ts'
import { useNavigation } from '../session/navigation.ts'
import { Button } from '../ui/Button.tsx'
import { Icon } from '../ui/Icon.tsx'
import { IconButton } from '../ui/IconButton.tsx'
import { Section } from '../ui/Section.tsx'
import { Switch } from '../ui/Switch.tsx'
import { useFirstFew } from '../ui/show-more.tsx'
import { Conditions } from './facts.tsx'
import { Glyph } from './Glyph.tsx'
import { revealed } from './plain-text.ts'
import { RuleForm } from './RuleForm.tsx'
import { addRule, changeRule } from './routes.ts'
import { CONDITIONS, type Rule } from './types.ts'
import { useChange } from './use-change.ts'
import { usePlace } from './use-place.ts'
import { useWords } from './words.ts'

export function Rules({ rules }: { rules: Rule[] }) {
  const words = useWords()
  const [isAdding, setAdding] = useState(false)
  const buttons = useRef<HTMLDivElement>(null)
  // The latest first, so that one just added is never beyond "Show more".
  const [shown, more] = useFirstFew(rules.toReversed(), 12)
  const closeForm = () => {
    setAdding(false)
    buttons.current?.querySelector('button')?.focus()
  }
  return (
    <Section name="break-rules" title={words.rules}>
      <div class="wi-card wi-flush">
        {rules.length === 0 && <p class="wi-intro">{words.intro}</p>}
        {shown.map((rule) => (
          <RuleRow key={rule.id} rule={rule} />
        ))}
        {more}
        <div class="wi-buttons" ref={buttons}>
          <Button aria-expanded={isAdding} onClick={() => setAdding(!isAdding)}>
            <Glyph name="add" />
            {words.addRule}
          </Button>
          <PauseNext rules={rules} />
        </div>
        {isAdding && <RuleForm onClose={closeForm} />}
      </div>
    </Section>
  )
}

/** A debugger's pause button. It arms its spent rule again, so that those do not pile up. */
function PauseNext({ rules }: { rules: Rule[] }) {
  const words = useWords()
  const change = useChange()
  const { sessionId } = usePlace()
  const isForEveryCall = (rule: Rule) => CONDITIONS.every((name) => rule[name] === (name === 'tool' ? '*' : null))
  const own = rules.find(
    (rule) => rule.session === sessionId && rule.once && rule.action === 'pause' && isForEveryCall(rule),
  )
  const arm = () =>
    change(own ? changeRule(own.id, 'enable') : addRule({ tool: '*', session: sessionId, action: 'pause', once: true }))
  return (
    <Button onClick={own?.enabled ? undefined : arm}>
      <Glyph name="pause" />
      {own?.enabled ? words.willPause : words.pauseNext}
    </Button>
  )
}

function RuleRow({ rule }: { rule: Rule }) {
  const words = useWords()
  const change = useChange()
  const { showTab } = useNavigation()
  const { sessionId, project } = usePlace()
  const scopes = [
    rule.session && (rule.session === sessionId ? words.scopes.session : words.otherSession),
    rule.project && (rule.project === project ? words.scopes.project : revealed(rule.project)),
  ].filter(Boolean)
  const terms = [words.actions[rule.action], ...(scopes.length ? scopes : [words.scopes.all]), rule.once && words.once]
  const remove = () => {
    showTab('breakpoints') // for the focus, which would go with the row
    change(changeRule(rule.id, 'remove'))
  }
  return (
    <div class="wi-break-rule" data-enabled={rule.enabled} data-action={rule.action}>
      <div>
        <Conditions rule={rule} />
        <p class="wi-detail">{dotted(terms)}</p>
      </div>
      <Switch
        aria-label={words.enabled(rule.description)}
        isOn={rule.enabled}
        disabled={rule.fromConfig}
        onClick={() => change(changeRule(rule.id, rule.enabled ? 'disable' : 'enable'))}
      />
      {rule.fromConfig ? (
        <Icon name="lock" label={words.fromConfig} />
      ) : (
        <IconButton icon="close" label={words.remove(rule.description)} onClick={remove} />
      )}
    </div>
  )
}
