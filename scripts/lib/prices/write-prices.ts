// Usage: node write-prices.ts PI_AI_FOLDER
// Writes config/prices.json, one model a line so that an update reads well as a diff. genai-prices has the history of
// each price, and pi-ai fills in the models that it lacks.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { join, matchesGlob } from 'node:path'
import { genaiModels, type PricedModel } from './genai-prices.ts'
import { piModels } from './pi-ai.ts'

interface Adjustments {
  multipliers: { mode: string; factors: { match: string[] }[] }[]
}

const piFolder = process.argv[2]
if (!piFolder) throw new Error('usage: write-prices.ts PI_AI_FOLDER')

const readJson = (file: string) => JSON.parse(readFileSync(file, 'utf8'))
const matches = (patterns: string[], name: string) => patterns.some((pattern) => matchesGlob(name, pattern))

function sourceOf(folder: string, url: string) {
  const { name, version, license } = readJson(join(folder, 'package.json'))
  const published = JSON.parse(execFileSync('npm', ['view', name, 'time', '--json'], { encoding: 'utf8' }))
  return { name, version, date: String(published[version]).slice(0, 10), url, licence: license }
}

/** Peak hours that price-adjustments.json describes in full must not be applied a second time. */
function withoutPeakHours(model: PricedModel): PricedModel {
  const { multipliers }: Adjustments = readJson('config/price-adjustments.json')
  const peak = multipliers.filter(({ mode }) => mode === 'peak').flatMap(({ factors }) => factors)
  const hasPeak = peak.some(({ match }) => model.match.some((name) => matches(match, name)))
  return hasPeak ? { ...model, prices: model.prices.filter(({ hours }) => !hours) } : model
}

const genai = sourceOf('node_modules/@pydantic/genai-prices', 'https://github.com/pydantic/genai-prices')
const pi = sourceOf(piFolder, 'https://github.com/earendil-works/pi')

const models = genaiModels().map((model) => ({ ...withoutPeakHours(model), source: `genai-prices ${genai.version}` }))
for (const model of piModels(piFolder)) {
  const names = model.match.map((name) => name.replace(/-20\d{6}$|-20\d\d-\d\d-\d\d$/, ''))
  const isKnown = models.some(({ match }) => names.some((name) => matches(match, name)))
  if (!isKnown) models.push({ ...model, source: `pi-ai ${pi.version}` })
}

const lines = (items: object[]) => items.map((item) => `    ${JSON.stringify(item)}`).join(',\n')
writeFileSync(
  'config/prices.json',
  `{
  "about": "US dollars for a million tokens. Written by scripts/update-prices: set your own in config.json.",
  "sources": [
${lines([genai, pi].toSorted((a, b) => a.date.localeCompare(b.date)))}
  ],
  "models": [
${lines(models)}
  ]
}
`,
)
