// Writes config/prices.json, one model a line so that an update reads well as a diff.
import { execFileSync } from 'node:child_process'
import { readFileSync, writeFileSync } from 'node:fs'
import { pricedModels } from './price-table.ts'

const name = '@pydantic/genai-prices'
const { version, license, homepage } = JSON.parse(readFileSync(`node_modules/${name}/package.json`, 'utf8'))
const published = JSON.parse(execFileSync('npm', ['view', name, 'time', '--json'], { encoding: 'utf8' }))
const source = { name, version, date: published[version].slice(0, 10), url: homepage, licence: license }

writeFileSync(
  'config/prices.json',
  `{
  "about": "US dollars for a million tokens. Written by scripts/update-prices: set your own in config.json.",
  "source": ${JSON.stringify(source)},
  "models": [
${pricedModels()
  .map((model) => `    ${JSON.stringify(model)}`)
  .join(',\n')}
  ]
}
`,
)
