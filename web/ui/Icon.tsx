const paths = {
  back: 'M10 3.5 5.5 8l4.5 4.5',
  bell: 'M4 7a4 4 0 0 1 8 0v2.5l1.25 2H2.75L4 9.5ZM6.75 13.75h2.5',
  chevron: 'm6.25 4.5 3.5 3.5-3.5 3.5',
  close: 'm4 4 8 8M12 4l-8 8',
  compacted: 'M2.5 8h11M8 1.5v4M6 3.75l2 2 2-2M8 14.5v-4M6 12.25l2-2 2 2',
  download: 'M8 2.5v8M4.75 7.5 8 10.75l3.25-3.25M3 13.5h10',
  eye: 'M1.75 8S4 3.75 8 3.75 14.25 8 14.25 8 12 12.25 8 12.25 1.75 8 1.75 8ZM8 6.25a1.75 1.75 0 1 0 0 3.5 1.75 1.75 0 0 0 0-3.5Z',
  failed: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM6 6l4 4M10 6l-4 4',
  file: 'M9 2H5a1.5 1.5 0 0 0-1.5 1.5v9A1.5 1.5 0 0 0 5 14h6a1.5 1.5 0 0 0 1.5-1.5v-7L9 2Zm0 0v3.5h3.5',
  folder:
    'M2 4.5A1.5 1.5 0 0 1 3.5 3h2.6l1.6 1.8h4.8A1.5 1.5 0 0 1 14 6.3v5.2a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 2 11.5Z',
  info: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM8 7.5V11M8 5.25v.01',
  link: 'M5 11 11 5M6.5 5H11v4.5',
  lock: 'M4.5 7h7a1 1 0 0 1 1 1v4.5a1 1 0 0 1-1 1h-7a1 1 0 0 1-1-1V8a1 1 0 0 1 1-1Zm1 0V5a2.5 2.5 0 0 1 5 0v2',
  next: 'm4.5 6.25 3.5 3.5 3.5-3.5',
  permalink: 'm6.75 9.25 2.5-2.5M7 4.75l1-1a3 3 0 0 1 4.25 4.25l-1 1M9 11.25l-1 1A3 3 0 0 1 3.75 8l1-1',
  previous: 'm4.5 9.75 3.5-3.5 3.5 3.5',
  refresh: 'M13 8a5 5 0 1 1-1.7-3.75L13 5.75M13 2.75v3h-3',
  resume: 'M4.5 3.25v9.5L12.5 8Z',
  running: 'M8 2.5A5.5 5.5 0 1 0 13.5 8',
  search: 'M7.25 2.75a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9Zm3.25 7.75 2.75 2.75',
  steered: 'M4 3.5V8a2 2 0 0 0 2 2h6M9.75 7.5l2.5 2.5-2.5 2.5',
  stopped: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2ZM6.5 6v4M9.5 6v4',
  trash: 'M2.75 4.5h10.5M6 4.5V2.75h4V4.5M4 4.5l.6 8.75h6.8L12 4.5',
  undone: 'M5.75 3 3 5.75 5.75 8.5M3 5.75h6.25a3.5 3.5 0 0 1 0 7H6',
  warning: 'M8 2.5 1.75 13.25h12.5L8 2.5Zm0 4.25v2.75m0 1.75v.01',
}

export type IconName = keyof typeof paths

interface Props {
  /** An icon without a label is decoration, and screen readers skip it. */
  label?: string
  tone?: string
}

export function Icon({ name, ...props }: Props & { name: IconName }) {
  return <PathIcon path={paths[name]} name={name} {...props} />
}

/** Draws an icon from the caller's own path, so that rarely used shapes stay out of the panel's first load. */
export function PathIcon({ path, name, label, tone }: Props & { path: string; name: string }) {
  return (
    <svg
      class={`wi-icon wi-icon-${name}`}
      data-tone={tone}
      viewBox="0 0 16 16"
      role="img"
      aria-label={label}
      aria-hidden={!label}
    >
      {label && <title>{label}</title>}
      <path d={path} />
    </svg>
  )
}
