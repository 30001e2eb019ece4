interface Props {
  name: string
  label: string
  value: string
  hint?: string
}

/** One labelled figure, for a `<dl>`. */
export function Figure({ name, label, value, hint }: Props) {
  return (
    <div data-figure={name} title={hint}>
      <dt>{label}</dt>
      <dd>{value}</dd>
    </div>
  )
}
