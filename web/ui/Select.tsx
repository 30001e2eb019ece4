import { Icon } from './Icon.tsx'

interface Props {
  label: string
  /** Maps each value to its title. The empty value means that nothing is chosen. */
  titles: Record<string, string>
  value: string
  onChoose(value: string): void
  onFocus?(): void
}

export function Select({ label, titles, value, onChoose, onFocus }: Props) {
  // The value may have come from elsewhere, such as the address, and not be on offer.
  const options = Object.entries(Object.hasOwn(titles, value) ? titles : { ...titles, [value]: value })
  return (
    <div class="wi-field wi-select">
      <select
        aria-label={label}
        value={value}
        onFocus={onFocus}
        onChange={({ currentTarget }) => onChoose(currentTarget.value)}
      >
        {options.map(([option, title]) => (
          <option key={option} value={option}>
            {title}
          </option>
        ))}
      </select>
      <Icon name="next" />
    </div>
  )
}
