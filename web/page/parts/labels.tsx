// How a session is named, wherever it is listed.
import type { Status } from '../data/types.ts'
import { usePageLanguage } from '../words/language.ts'
import { type Located, originOf } from './names.ts'

export function Origin({ of }: { of: Located }) {
  return (
    <span class="wi-text wi-meta wi-origin" title={of.cwd ?? undefined}>
      {originOf(of, usePageLanguage())}
    </span>
  )
}

export function StatusDot({ status }: { status: Status }) {
  return <span class="wi-status-dot" data-status={status} />
}

export function StatusLabel({ status }: { status: Status }) {
  return (
    <span class="wi-status">
      <StatusDot status={status} />
      {usePageLanguage().say.statuses[status]}
    </span>
  )
}
