// Turns the data files in the package @earendil-works/pi-ai into models of config/prices.json.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { PricedModel, Rule } from './genai-prices.ts'

interface Cost {
  input: number
  output: number
  cacheRead: number
  cacheWrite: number
}

interface Model {
  id: string
  contextWindow?: number
  cost: Cost & { tiers?: (Cost & { inputTokensAbove: number })[] }
}

/** DeepSeek is left out, since these files give its peak rates as the only ones. */
const MAKERS = ['anthropic', 'openai', 'google', 'xai', 'moonshotai', 'kimi-coding', 'zai', 'xiaomi', 'minimax']

/** The gateway charges list prices, and has the makers and older models that have no file of their own. */
const GATEWAY = 'vercel-ai-gateway'
const LISTED_BY_GATEWAY = /^(zai\/glm-(?!.*-(fast|legal)$)|tencent\/hy|alibaba\/qwen[\d.]+-(flash|plus|max))/

function modelsIn(folder: string, provider: string): Model[] {
  const byApi: Record<string, Record<string, Model>> = JSON.parse(
    readFileSync(join(folder, 'dist/providers/data', `${provider}.json`), 'utf8'),
  )
  // One id can also be listed for other uses than chat, at other prices.
  const entries = Object.values(byApi).flatMap((models) => Object.entries(models))
  return entries.filter(([key, { cost }]) => key.startsWith('chat:') && cost.input > 0).map(([, model]) => model)
}

/** The files write 0 where a maker has no such rate. They lack Anthropic's one-hour cache, at twice the input. */
function ruleOf({ input, output, cacheRead, cacheWrite }: Cost, isClaude: boolean, above?: number): Rule {
  const cacheWrite1h = isClaude ? input * 2 : undefined
  return { above, input, output, cacheRead: cacheRead || undefined, cacheWrite: cacheWrite || undefined, cacheWrite1h }
}

function modelOf({ id, contextWindow, cost }: Model): PricedModel {
  const name = id.toLowerCase().replace(/.*\//, '')
  const isClaude = name.startsWith('claude-')
  const tiers = (cost.tiers ?? []).map((tier) => ruleOf(tier, isClaude, tier.inputTokensAbove))
  // Resellers write Claude's versions with a dot.
  const match = new Set([name, isClaude ? name.replace(/(\d)-(\d)$/, '$1.$2') : name])
  return { match: [...match], contextWindow, prices: [ruleOf(cost, isClaude), ...tiers] }
}

/** `folder` holds the unpacked package. */
export function piModels(folder: string): PricedModel[] {
  const listed = modelsIn(folder, GATEWAY).filter(({ id }) => LISTED_BY_GATEWAY.test(id))
  return [...MAKERS.flatMap((maker) => modelsIn(folder, maker)), ...listed].map(modelOf)
}
