import { joinWithDots } from '../i18n/formats.ts'

interface Props<Name extends string> {
  label: string
  titles: Record<Name, string>
  /** A tab that needs attention gets a dot, with this text as the reason. */
  badges: Partial<Record<NoInfer<Name>, string>>
  current: Name
  /** The ids of the tabs and their panes start with this prefix; see `idsOfTab`. */
  idPrefix: string
  onChoose(name: NoInfer<Name>): void
}

export const idsOfTab = (prefix: string, name: string) => ({ tab: `${prefix}-${name}`, pane: `${prefix}-${name}-pane` })

/** The tabs are one tab stop, and arrow keys move between them. Where they do not fit in one row, they take two. */
export function Tabs<Name extends string>({ label, titles, badges, current, idPrefix, onChoose }: Props<Name>) {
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
          data-tab={name}
          id={idsOfTab(idPrefix, name).tab}
          aria-controls={idsOfTab(idPrefix, name).pane}
          aria-selected={name === current}
          tabIndex={name === current ? 0 : -1}
          title={joinWithDots([titles[name], badges[name]])}
          onClick={() => onChoose(name)}
        >
          {titles[name]}
          {badges[name] && <span class="wi-dot" role="img" aria-label={badges[name]} />}
        </button>
      ))}
    </div>
  )
}
