/** By name, with texts as they are, so that a script or a file's content reads as itself. */
export function Arguments({ json, asShown = String }: { json: string; asShown?(text: string): string }) {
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

function parseObject(json: string): object | undefined {
  try {
    const value = JSON.parse(json)
    JSON.stringify(value) // it throws on nesting that the parser let through
    return value?.constructor === Object ? value : undefined
  } catch {
    return undefined // cut short, or never JSON
  }
}
