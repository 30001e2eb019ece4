import { useEffect, useRef, useState } from 'preact/hooks'
import type { Enforcement, Rule } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { Button, IconButton, Switch } from '../../ui/controls.tsx'
import { escapeInvisible } from '../../ui/facts.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { BreakpointIcon } from './BreakpointIcon.tsx'
import { CONDITIONS, Conditions, RuleWarnings, useSessionScope } from './descriptions.tsx'
import { useCertainty } from './Enforcement.tsx'
import { RuleForm } from './RuleForm.tsx'
import { addRule, changeRule, useChange } from './routes.ts'
import { onRuleDraft, type RuleDraft, swapPendingDraft } from './rule-draft.ts'
import { useWords } from './words.ts'

interface Props {
  rules: Rule[]
  enforcement: Enforcement[]
}

export function Rules({ rules, enforcement }: Props) {
  const words = useWords()
  const [draft, setDraft] = useState<RuleDraft | undefined>(() => swapPendingDraft())
  const [added, setAdded] = useState<Rule>()
  useEffect(
    () =>
      onRuleDraft((asked) => {
        swapPendingDraft()
        setDraft(asked)
      }),
    [],
  )
  const buttons = useRef<HTMLDivElement>(null)
  // The latest rule comes first, so that one just added is never hidden behind "Show more".
  const [shown, more] = useShowMore(rules.toReversed(), 12)
  const closeForm = (rule?: Rule) => {
    swapPendingDraft()
    setDraft(undefined)
    setAdded(rule)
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
        {!draft && rules.some(({ id }) => id === added?.id) && (
          <div role="status">
            <RuleWarnings warnings={added?.warnings?.filter(({ code }) => code === 'duplicate-rule')} />
          </div>
        )}
        <div class="wi-buttons" ref={buttons}>
          <Button aria-expanded={Boolean(draft)} onClick={() => (draft ? closeForm() : setDraft({}))}>
            <BreakpointIcon name="add" />
            {words.addRule}
          </Button>
          <PauseNext rules={rules} enforcement={enforcement} />
        </div>
        {draft && <RuleForm key={draft} draft={draft} onClose={closeForm} />}
      </div>
    </Section>
  )
}

/** Pauses at the next call, like a debugger's pause button. It reuses its one-time rule, so that none pile up. */
function PauseNext({ rules, enforcement }: Props) {
  const certainty = useCertainty(enforcement)
  const words = useWords()
  const change = useChange()
  const { sessionId } = useSessionScope()
  const isForEveryCall = (rule: Rule) =>
    !rule.collision && CONDITIONS.every((name) => rule[name] === (name === 'tool' ? '*' : null))
  const own = rules.find(
    (rule) => rule.session === sessionId && rule.once && rule.action === 'pause' && isForEveryCall(rule),
  )
  const arm = () =>
    change(() =>
      own ? changeRule(own.id, 'enable') : addRule({ tool: '*', session: sessionId, action: 'pause', once: true }),
    )
  return (
    <Button onClick={own?.enabled ? undefined : arm}>
      <BreakpointIcon name="pause" />
      {own?.enabled ? words.armedForNext[certainty] : words.pauseNext}
    </Button>
  )
}

function RuleRow({ rule }: { rule: Rule }) {
  const words = useWords()
  const change = useChange()
  const { showTab } = useNavigation()
  const { sessionId, project } = useSessionScope()
  const scopes = [
    rule.session && (rule.session === sessionId ? words.scopes.session : words.otherSession),
    rule.project && (rule.project === project ? words.scopes.project : escapeInvisible(rule.project)),
  ].filter(Boolean)
  const terms = [words.actions[rule.action], ...(scopes.length ? scopes : [words.scopes.all]), rule.once && words.once]
  const remove = () => {
    showTab('breakpoints') // This moves the focus to the tab, since the row is about to disappear.
    change(() => changeRule(rule.id, 'remove'))
  }
  return (
    <div class="wi-break-rule" data-enabled={rule.enabled} data-action={rule.action}>
      <div>
        <Conditions rule={rule} />
        <p class="wi-detail">{joinWithDots(terms)}</p>
        <RuleWarnings warnings={rule.warnings} />
      </div>
      <Switch
        aria-label={words.enabled(rule.description)}
        isOn={rule.enabled}
        disabled={rule.fromConfig}
        onClick={() => change(() => changeRule(rule.id, rule.enabled ? 'disable' : 'enable'))}
      />
      {rule.fromConfig ? (
        <Icon name="lock" label={words.fromConfig} />
      ) : (
        <IconButton icon="close" label={words.remove(rule.description)} onClick={remove} />
      )}
    </div>
  )
}
