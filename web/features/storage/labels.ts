// These functions put the Storage page's amounts and items into words.

import type { Amount, OperationReport, ReportItem } from '../../api/types.ts'
import { joinWithDots } from '../../i18n/formats.ts'
import type { PageLanguage } from '../../page/parts/language.ts'
import { agentName } from '../../page/parts/session-labels.tsx'
import { withoutTerminalCodes } from '../../ui/terminal-codes.ts'
import type { CleanUp } from './routes.ts'

/** Removed files either go to the trash or are deleted for good. */
export type Destination = 'trash' | 'forGood'

export const destinationOf = ({ toTrash }: { toTrash: boolean }): Destination => (toTrash ? 'trash' : 'forGood')

export const DESTINATION_TONES = { trash: 'calm', forGood: 'alarm' } as const

/** Describes an amount, such as "1.2 MB · 3 files · 1 database row". */
export function amountText(amount: Amount & { recordCount?: number }, { say, format }: PageLanguage): string {
  const { bytes, fileCount, recordCount } = amount
  const parts = [format.size(bytes), say.storage.files(fileCount), recordCount && say.storage.records(recordCount)]
  return joinWithDots(parts)
}

export function reportText(report: OperationReport, language: PageLanguage): string {
  const recordCount = report.items.reduce((sum, { records }) => sum + records.length, 0)
  return amountText({ ...report, recordCount }, language)
}

export const cleanUpName = ({ agent, kind }: CleanUp, { say }: PageLanguage) =>
  `${say.storage.categories[kind]} · ${agentName(agent)}`

/** Names an item. Files that belong to no session, such as a cache's, have no id and take their agent's name. */
export function itemName(
  { id, title, agent, undoOf }: Pick<ReportItem, 'id' | 'title' | 'agent' | 'undoOf'>,
  { say }: PageLanguage,
): string {
  if (id === 'attachments') return say.storage.attachments
  const name = withoutTerminalCodes(title ?? '') || id || agentName(agent ?? '')
  // An undo's item has the title of a session or a prompt, and must not pass for a deleted session.
  return undoOf ? say.trash.undoneEdits(name) : name
}
