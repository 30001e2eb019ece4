// Turns the data of @pydantic/genai-prices into the models of config/prices.json.
import { type ConditionalPrice, findProvider, type MatchLogic, type ModelInfo } from '@pydantic/genai-prices'

/** The models' own makers. What resellers charge is for users to set. */
const MAKERS = ['deepseek', 'anthropic', 'openai', 'google', 'x-ai', 'moonshotai', 'zhipuai', 'minimax', 'mistral']

const RATES = {
  input: 'input_mtok',
  output: 'output_mtok',
  cacheRead: 'cache_read_mtok',
  cacheWrite: 'cache_write_mtok',
  cacheWrite1h: 'cache_write_1h_mtok',
}

export type Rule = Record<string, number | string | undefined>

export interface PricedModel {
  /** The first is the model's usual name. */
  match: string[]
  contextWindow?: number | undefined
  prices: Rule[]
}

/** Only for the plain expressions that the data has. Any other stops the script. */
function globOfRegex(regex: string): string {
  const glob = regex
    .replace(/\\d(?:\{(\d+)\})?/g, (_, count) => '[0-9]'.repeat(count ?? 1))
    .replace(/^\^/, '')
    .replaceAll('\\.', '.')
    .replace(/\$?$/, (end) => (end ? '' : '*'))
  if (!regex.startsWith('^') || /[\\(){}|+?^$]/.test(glob)) throw new Error(`no glob says what ${regex} does`)
  return glob
}

/** The data lets any name that starts alike have the price, which is a guess for all but a preview's builds. */
function variantsOf(stem: string): string[] {
  if (/preview|exp$/.test(stem)) return [`${stem}*`]
  return /[-@]$|-2025$|flash-0$/.test(stem) ? [] : [stem]
}

function globsOf(match: MatchLogic): string[] {
  if ('or' in match) return match.or.flatMap(globsOf)
  if ('equals' in match) return [match.equals]
  if ('starts_with' in match) return variantsOf(match.starts_with)
  if ('ends_with' in match) return [match.ends_with]
  if ('contains' in match) return variantsOf(match.contains)
  if ('regex' in match) return [globOfRegex(match.regex)]

  // The data uses "and" only to keep speech models out. Listing those first does the same.
  const [only, ...others] = match.and.filter((part) => !('regex' in part && part.regex.includes('[tT][tT][sS]')))
  if (!only || others.length > 0) throw new Error(`no glob says what ${JSON.stringify(match)} does`)
  return globsOf(only)
}

function conditionOf({ constraint }: ConditionalPrice): Rule {
  if (!constraint) return {}
  if (constraint.type === 'start_date') return { from: constraint.start_date }
  const inUtc = (time: string) => new Date(`2000-01-01T${time}`).toISOString().slice(11, 16)
  return { hours: `${inUtc(constraint.start_time)}-${inUtc(constraint.end_time)}` }
}

/** One rule for each size tier. */
function rulesOf(period: ConditionalPrice): Rule[] {
  const prices = Object.entries(RATES).map(([name, key]) => [name, period.prices[key]] as const)
  const starts = prices.flatMap(([, price]) => (typeof price === 'object' ? price.tiers.map(({ start }) => start) : []))
  return [undefined, ...new Set(starts.toSorted((a, b) => a - b))].map((above) => {
    const rates = prices.map(([name, price]) => {
      if (typeof price !== 'object') return [name, price]
      const tiers = price.tiers.toSorted((a, b) => a.start - b.start)
      return [name, tiers.findLast(({ start }) => above !== undefined && start <= above)?.price ?? price.base]
    })
    return { ...conditionOf(period), above, ...Object.fromEntries(rates) }
  })
}

function modelOf({ id, match, prices, context_window: contextWindow }: ModelInfo): PricedModel {
  const periods = Array.isArray(prices) ? prices : [{ prices }]
  const previews = id.endsWith('-pro') ? [`${id}-preview-[0-9]*`] : []
  const builds = /^gemini-[\d.]+-(pro|flash|flash-lite)$/.test(id) ? [`${id}-00[0-9]`, ...previews] : []
  const globs = [id, ...globsOf(match), ...builds].map((glob) => glob.toLowerCase())
  // The program drops a date from a name, so a pattern for any date would only repeat the bare name.
  const names = [...new Set(globs)].filter((glob) => !glob.includes('[0-9][0-9][0-9][0-9]'))
  return { match: names, contextWindow, prices: periods.flatMap(rulesOf) }
}

export function genaiModels(): PricedModel[] {
  return MAKERS.flatMap((providerId) => {
    const provider = findProvider({ providerId })
    if (!provider) throw new Error(`genai-prices no longer has ${providerId}`)
    const own = provider.models.filter(({ id }) => providerId === 'anthropic' || !id.includes('claude'))
    return own.toSorted((a, b) => Number(b.id.includes('-tts')) - Number(a.id.includes('-tts'))).map(modelOf)
  }).filter(({ prices }) => prices.every(({ input, output }) => input !== undefined && output !== undefined))
}
