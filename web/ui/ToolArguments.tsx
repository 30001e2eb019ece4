import type { ComponentChildren } from 'preact'

interface Props {
  json: string
  asShown?(text: string): ComponentChildren
}

/** Lists a tool call's arguments by name. Strings are not quoted, so a script or a file's content stays readable. */
export function ToolArguments({ json, asShown = String }: Props) {
  const fields = Object.entries(parseObject(json) ?? {})
  if (fields.length === 0) return <pre class="wi-code">{asShown(json)}</pre>
  return (
    <dl class="wi-code">
      {fields.map(([name, value]) => (
        <div key={name}>
          <dt>{asShown(name)}</dt>
          <dd>{asShown(typeof value === 'string' ? value : JSON.stringify(value, null, 2))}</dd>
        </div>
      ))}
    </dl>
  )
}

export function parseObject(json: string): Record<string, unknown> | undefined {
  try {
    const value = JSON.parse(json)
    JSON.stringify(value) // This throws on deep nesting that the parser accepted.
    return value?.constructor === Object ? value : undefined
  } catch {
    return undefined // The text was truncated, or was never JSON.
  }
}
