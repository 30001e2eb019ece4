// How the Storage page names amounts and things.
import { dotted } from '../../i18n/formats.ts'
import type { Amount, Chore, Handled, Work } from '../data/storage-types.ts'
import { agentName } from '../parts/names.ts'
import type { PageLanguage } from '../words/language.ts'

/** Where removed files end up. */
export type Fate = 'trash' | 'forGood'

export const fateOf = ({ toTrash }: { toTrash: boolean }): Fate => (toTrash ? 'trash' : 'forGood')

export const FATE_TONES = { trash: 'calm', forGood: 'alarm' } as const

/** Such as "1.2 MB · 3 files · 1 database row". */
export function amountText(amount: Amount & { recordCount?: number }, { say, format }: PageLanguage): string {
  const { bytes, fileCount, recordCount } = amount
  const parts = [format.size(bytes), say.storage.files(fileCount), recordCount && say.storage.records(recordCount)]
  return dotted(parts)
}

export function workText(work: Work, language: PageLanguage): string {
  const recordCount = work.items.reduce((sum, { records }) => sum + records.length, 0)
  return amountText({ ...work, recordCount }, language)
}

export const choreName = ({ agent, kind }: Chore, { say }: PageLanguage) =>
  `${say.storage.categories[kind]} · ${agentName(agent)}`

/** Loose files, such as a cache's, have no id. */
export function itemName({ id, title, agent }: Pick<Handled, 'id' | 'title' | 'agent'>, { say }: PageLanguage): string {
  return id === 'attachments' ? say.storage.attachments : title || id || agentName(agent)
}
