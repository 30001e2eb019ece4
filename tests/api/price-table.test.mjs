// Tests the built-in prices: the table, the names that lead to it, and DeepSeek's calendar.
import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { test } from 'node:test'
import { calcPrice } from '@pydantic/genai-prices'
import { genaiModels } from '../../scripts/lib/prices/genai-prices.ts'
import { repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'

const readJson = (file) => JSON.parse(readFileSync(join(repository, file)))
const table = readJson('config/prices.json')
const fromGenai = table.models.filter(({ source }) => source.startsWith('genai-prices'))

/** Gives the rate for a million input tokens of each `[model, time]`, by billing a small call. */
async function inputRates(t, calls) {
  const sandbox = Sandbox.for(t)
  const log = sandbox.claudeLog('s').prompt('Go')
  for (const [model, time = '2026-12-01T12:00Z'] of calls)
    log.at(time).reply({ text: 'Done', model, usage: { input: 1000 } })
  sandbox.save(log)
  const answer = await (await sandbox.serve()).get('sessions/s/calls')
  return answer.calls.map(({ usd }) => (usd === null ? null : Number((usd * 1000).toFixed(6))))
}

async function assertRates(t, cases) {
  const rates = await inputRates(
    t,
    cases.map(([, ...call]) => call),
  )
  assert.deepEqual(
    cases.map(([, ...call], index) => [rates[index], ...call]),
    cases,
  )
}

test('config/prices.json is what scripts/update-prices makes of the pinned packages', () => {
  const versions = Object.fromEntries(table.sources.map(({ name, version }) => [name, version]))
  assert.equal(versions['@pydantic/genai-prices'], readJson('package.json').devDependencies['@pydantic/genai-prices'])
  assert.ok(
    readFileSync(join(repository, 'scripts/update-prices'), 'utf8').includes(
      `pi-ai@${versions['@earendil-works/pi-ai']}\n`,
    ),
  )
  assert.deepEqual(
    fromGenai.map(({ match }) => match),
    genaiModels().map(({ match }) => match),
  )
})

test('every adjustment names its source, and every alias leads to a price', (t) => {
  const { aliases, multipliers, peakHours, webSearchFees, prices } = readJson('config/price-adjustments.json')
  for (const row of [...aliases, ...multipliers, peakHours, ...webSearchFees, ...prices])
    assert.ok(row.source, JSON.stringify(row))
  const listed = Sandbox.for(t)
    .json('prices')
    .models.map(({ model }) => model)
  for (const name of aliases.flatMap(({ match }) => match)) assert.ok(listed.includes(name), name)
})

test('every model from genai-prices costs what that library works out, at each date, hour and size', async (t) => {
  const sandbox = Sandbox.for(t)
  const log = sandbox.log('s').startTurn('Go')
  log.pace = 0
  const expected = []
  // The library has DeepSeek's calendar and aliases wrong, so other tests cover those.
  for (const { match } of fromGenai.filter(({ match }) => !/^deepseek-(v4|flash|chat|reasoner)/.test(match[0]))) {
    for (const model of match.map((glob) => glob.replaceAll('*', '').replaceAll('[0-9]', '1'))) {
      log.change({ model })
      for (const time of ['2025-01-15T20:00Z', '2026-08-20T01:00Z', '2026-08-20T04:00Z', '2026-12-01T09:59Z']) {
        for (const cacheReadTokens of [30_000, 197_000, 600_000]) {
          const usage = { inputTokens: 1000, cacheWriteTokens: 2000, cacheReadTokens, outputTokens: 500 }
          const theirs = {
            input_tokens: 3000 + cacheReadTokens,
            cache_read_tokens: cacheReadTokens,
            cache_write_tokens: 2000,
            output_tokens: 500,
          }
          const price = calcPrice(theirs, model, { timestamp: new Date(time) })
          if (!price) continue // it also wants the name to tell the provider
          log.now = Date.parse(time)
          log.step({ usage })
          expected.push([`${model} ${time} ${cacheReadTokens}`, price.total_price])
        }
      }
    }
  }
  sandbox.save(log, 'plain')
  const { calls } = await (await sandbox.serve()).get('sessions/s/calls')
  assert.ok(expected.length > 4000)
  const wrong = expected.filter(([, usd], i) => !(Math.abs(calls[i].usd - usd) < 1e-9))
  assert.deepEqual(wrong.slice(0, 5), [])
})

test('the agents’ default models have prices, and so have GLM, Qwen, Kimi and MiMo', (t) =>
  assertRates(t, [
    [4, 'claude-opus-5-6'],
    [2, 'claude-sonnet-5-6'],
    [8, 'claude-fable-5-2'],
    [8, 'gpt-6.3-astra'],
    [2, 'gpt-6.2-sol'],
    [1, 'gpt-6.1-terra'],
    [0.15, 'deepseek-v4-flash'],
    [0.6, 'GLM-4.6'],
    [1.4, 'glm-5.4'],
    [1, 'qwen3-coder-plus'],
    [0.95, 'kimi-for-coding'],
    [0.435, 'mimo-v2.5-pro'],
    [0.14, 'hy3'],
    [5, 'codex-auto-review', '2026-05-01T12:00Z'],
    [0.2, 'codex-auto-review', '2026-08-01T12:00Z'],
    [null, 'codex-auto-review', '2026-01-01T12:00Z'],
  ]))

test('a name is priced however its provider decorates it', (t) =>
  assertRates(t, [
    [4, 'claude-opus-5-6[1m]'],
    [4, 'Claude-Opus-5-6-Thinking'],
    [4, 'anthropic/claude-opus-5.6'],
    [4, 'claude-opus-5-6-20261201-thinking[1M]'],
    [4, 'claude-opus-5-6-thinking-20261201'],
    [4, 'claude-opus-5-6@20261201'],
    [4, 'claude-opus-5-6@default'],
    [3, 'claude-3-5-sonnet-v2@20241022'],
    [3, 'projects/p/locations/global/publishers/anthropic/models/claude-sonnet-4-5@20250929'],
    [3, 'global.anthropic.claude-sonnet-4-5-20250929-v1:0'],
    [3.3, 'eu.anthropic.claude-sonnet-4-5-20250929-v1:0'],
    [5.5, 'anthropic.claude-opus-4-6-v1'],
    [4.4, 'us.anthropic.claude-opus-5-6[1m]'],
    [3.3, 'arn:aws:bedrock:us-east-1:123456789012:inference-profile/us.anthropic.claude-sonnet-4-6'],
    [15, 'us.anthropic.claude-opus-4-1-20250805-v1:0'],
    [3, 'apac.anthropic.claude-sonnet-4-20250514-v1:0'],
    [8, 'openai/gpt-6.3-astra-2026-12-10'],
    [0.66, 'deepseek-v4-pro-0813'],
    [0.6, 'kimi-k2-thinking'],
    [0.57, 'kimi-k2'],
  ]))

test('a name that only looks like a known one has no price', (t) => {
  const names = [
    'claude-opus-5-7',
    'claude-opus-4-10',
    'claude-sonnet-4-6-mini',
    'gpt-6.4-astra',
    'gpt-6.3-astra-mini',
    'deepseek-v4-pro-max',
    'deepseek-chat-v9',
    'kimi-k2.55',
    'my-claude-opus-5',
    'haiku',
  ]
  return assertRates(
    t,
    names.map((name) => [null, name]),
  )
})

test('DeepSeek’s peak hours began on 17 August, and spare weekends and China’s holidays', (t) =>
  assertRates(t, [
    [0.435, 'deepseek-v4-pro', '2026-07-01T02:00Z'],
    [0.435, 'deepseek-v4-pro', '2026-08-16T15:59Z'],
    [0.66, 'deepseek-v4-pro', '2026-08-16T16:00Z'],
    [0.66, 'deepseek-v4-pro', '2026-08-17T00:59Z'],
    [1.32, 'deepseek-v4-pro', '2026-08-17T01:00Z'],
    [0.66, 'deepseek-v4-pro', '2026-08-17T04:00Z'],
    [1.32, 'deepseek-v4-pro', '2026-08-17T09:59Z'],
    [0.66, 'deepseek-v4-pro', '2026-08-17T10:00Z'],
    // The first Saturday still had peak hours.
    [1.32, 'deepseek-v4-pro', '2026-08-22T02:00Z'],
    [0.66, 'deepseek-v4-pro', '2026-08-23T02:00Z'],
    [0.66, 'deepseek-v4-pro', '2026-08-29T02:00Z'],
    [0.66, 'deepseek-v4-pro', '2026-09-25T02:00Z'],
    [0.66, 'deepseek-v4-pro', '2026-10-07T07:00Z'],
    [1.32, 'deepseek-v4-pro', '2026-10-08T07:00Z'],
    // This Saturday is a working day in China, but DeepSeek spares every weekend.
    [0.66, 'deepseek-v4-pro', '2026-10-10T02:00Z'],
    [0.66, 'deepseek-v4-pro', '2027-01-01T02:00Z'],
    [0.66, 'deepseek-v4-pro', '2027-02-10T02:00Z'],
  ]))

test('DeepSeek’s Flash and its old names have the rates of their day', (t) =>
  assertRates(t, [
    [0.22, 'deepseek-v4-flash', '2026-08-20T12:00Z'],
    [0.44, 'deepseek-v4-flash', '2026-08-20T02:00Z'],
    [0.44, 'deepseek-v4-flash', '2026-09-10T03:00Z'],
    [0.3, 'deepseek-v4-flash', '2026-09-10T06:00Z'],
    [0.3, 'deepseek-v4-flash-vision-exp', '2026-09-11T06:00Z'],
    [0.3, 'deepseek-flash', '2026-09-11T06:00Z'],
    [0.55, 'deepseek-reasoner', '2025-07-01T12:00Z'],
    [0.28, 'deepseek-reasoner', '2025-12-01T12:00Z'],
    [0.28, 'deepseek-chat', '2025-12-01T20:00Z'],
    [0.14, 'deepseek-chat', '2026-06-01T12:00Z'],
    [0.14, 'deepseek/deepseek-reasoner', '2026-06-01T02:00Z'],
  ]))

test('past the last year of known holidays, a peak hour is billed as one and the answer says so', async (t) => {
  const sandbox = Sandbox.for(t)
  const year = sandbox.json('doctor').prices.lastYearOfHolidays + 1
  const weekday = [1, 2, 3].map((day) => new Date(Date.UTC(year, 9, day, 2))).find((date) => date.getUTCDay() % 6 !== 0)
  sandbox.save(sandbox.claudeLog('s', { model: 'deepseek-v4-pro', time: weekday }).turn('Go', 'Done', { input: 1e6 }))
  const notes = [{ code: 'unknown-holidays', models: ['deepseek-v4-pro'] }]
  assert.partialDeepStrictEqual(await (await sandbox.serve()).get('sessions/s/cost'), { total: { usd: 1.32 }, notes })
  assert.partialDeepStrictEqual(sandbox.json('usage'), { notes })
  assert.deepEqual(sandbox.json('usage', '--until', `${year - 1}-12-31`).notes, [])
  assert.match(sandbox.run('usage').stdout, /holidays of that year are not known/)
})
