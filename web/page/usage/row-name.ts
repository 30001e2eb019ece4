import { nameOf } from '../../session/paths.ts'
import type { Grouping, ReportRow } from '../data/types.ts'
import { agentName } from '../parts/names.ts'
import type { PageLanguage } from '../words/language.ts'
import { isPeriod } from './periods.ts'

export function rowName({ key, title }: ReportRow, by: Grouping, { say, format }: PageLanguage): string {
  if (key === null) return by === 'model' ? say.cost.unnamedModel : say.report.noProject
  if (by === 'project') return format.fileName(nameOf(key))
  if (by === 'agent') return agentName(key)
  if (!isPeriod(by)) return title || key
  const date = format.date(new Date(key), by === 'month' ? 'month' : 'day')
  return by === 'week' ? say.report.weekOf(date) : date
}
