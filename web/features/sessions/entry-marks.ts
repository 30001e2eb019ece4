import type { OutlineEntry } from '../../api/types.ts'
import type { Messages } from '../../i18n/language.ts'
import type { IconName } from '../../ui/Icon.tsx'

export interface Mark {
  name: IconName
  label: string
  tone?: string
}

const STATUS_MARKS = {
  running: { name: 'running', tone: 'calm' },
  open: { name: 'stopped' },
  failed: { name: 'failed', tone: 'alarm' },
  interrupted: { name: 'stopped', tone: 'caution' },
  'output-limit': { name: 'warning', tone: 'caution' },
  blocked: { name: 'lock', tone: 'caution' },
} as const

/** Returns an entry's status marks: whether it was undone, how it ended unless normally, and its compactions. */
export function marksOf(entry: OutlineEntry, isRunning: boolean, say: Messages): Mark[] {
  const marks: Mark[] = []
  if (entry.undone) marks.push({ name: 'undone', tone: 'caution', label: say.undone.mark })
  const status = entry.status === 'open' && isRunning && !entry.undone ? 'running' : entry.status
  if (status !== 'completed') marks.push({ ...STATUS_MARKS[status], label: say.outline.status[status] })
  if (entry.compactions > 0) {
    marks.push({ name: 'compacted', tone: 'calm', label: say.outline.compacted(entry.compactions) })
  }
  return marks
}
