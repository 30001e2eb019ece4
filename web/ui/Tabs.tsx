import { dotted } from '../i18n/formats.ts'
import { Icon, type IconName } from './Icon.tsx'

interface Props<Name extends IconName> {
  label: string
  titles: Record<Name, string>
  /** Why a tab deserves a look, for those that do. */
  badges: Partial<Record<NoInfer<Name>, string>>
  current: Name
  /** Makes the ids of the tabs and of their panes, as `idsOfTab` gives them. */
  idPrefix: string
  onChoose(name: NoInfer<Name>): void
}

export const idsOfTab = (prefix: string, name: string) => ({ tab: `${prefix}-${name}`, pane: `${prefix}-${name}-pane` })

/** One tab stop, walked by arrow keys. Where the titles do not fit, a tab shows the icon of its name. */
export function Tabs<Name extends IconName>({ label, titles, badges, current, idPrefix, onChoose }: Props<Name>) {
  const names = Object.keys(titles) as Name[]
  const onKeyDown = (event: KeyboardEvent) => {
    const at = names.indexOf(current)
    const targets: Record<string, number> = { ArrowLeft: at - 1, ArrowRight: (at + 1) % names.length, Home: 0, End: -1 }
    const name = event.key in targets ? names.at(targets[event.key] ?? 0) : undefined
    if (!name) return
    event.preventDefault()
    onChoose(name)
    document.getElementById(idsOfTab(idPrefix, name).tab)?.focus()
  }
  return (
    <div class="wi-tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {names.map((name) => (
        <button
          key={name}
          type="button"
          role="tab"
          id={idsOfTab(idPrefix, name).tab}
          aria-controls={idsOfTab(idPrefix, name).pane}
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          title={dotted([titles[name], badges[name]])}
          onClick={() => onChoose(name)}
        >
          <Icon name={name} />
          <span class="wi-tab-title">{titles[name]}</span>
          {badges[name] && <span class="wi-dot" role="img" aria-label={badges[name]} />}
        </button>
      ))}
    </div>
  )
}
