interface Props<Name extends string> {
  label: string
  titles: Record<Name, string>
  current: Name
  /** Makes the ids of the tabs and of their panes, as `idsOfTab` gives them. */
  idPrefix: string
  onChoose(name: NoInfer<Name>): void
}

export const idsOfTab = (prefix: string, name: string) => ({ tab: `${prefix}-${name}`, pane: `${prefix}-${name}-pane` })

/** One tab stop, walked by arrow keys. */
export function Tabs<Name extends string>({ label, titles, current, idPrefix, onChoose }: Props<Name>) {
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
          onClick={() => onChoose(name)}
        >
          {titles[name]}
        </button>
      ))}
    </div>
  )
}
