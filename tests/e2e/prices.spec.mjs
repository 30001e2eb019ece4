// Tests how the Cost tab and the Usage page explain a cost, and how they take and update prices.
import { expect, faultsIn, submitFields, test } from './fixtures.mjs'

/** With Sonnet this costs $0.30 + $0.015 + $0.075 + $0.30. */
const USAGE = { input: 100_000, cacheRead: 50_000, cacheWrite: 20_000, output: 20_000 }
const YUAN = { code: 'CNY', perUsd: 7 }

/** Adds fields to the usage of a Claude Code log's last call. */
function withUsage(log, fields) {
  Object.assign(log.lines.at(-1).message.usage, fields)
  return log
}

async function openCostTab(page, panel, sandbox, id) {
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#session=${id}&view=panel`)
  await panel.root.getByRole('tab').nth(2).click()
  return url
}

test('the Cost tab splits the total, and gives each rate with its reason', async ({ page, panel, sandbox }) => {
  const log = sandbox.claudeLog('s', { time: '2026-03-02T10:00:00Z' })
  const search = ['WebSearch', { query: 'tides' }, 'Found.', { toolUseResult: { results: [], searchCount: 3 } }]
  log.prompt('Look it up').reply({ tools: [search], usage: USAGE })
  log.prompt('Hurry').reply({ text: 'Done.', model: 'claude-opus-4-6', usage: { input: 10_000, output: 1000 } })
  sandbox.save(withUsage(log, { speed: 'fast', inference_geo: 'us' }))
  await openCostTab(page, panel, sandbox, 's')

  await expect(page.locator('.wi-cost .wi-figures > div')).toHaveText([
    /^Uncached input≈\$0\.6300/,
    /^Cache read≈\$0\.0150/,
    /^Cache writes≈\$0\.0750/,
    /^Output≈\$0\.4650/,
    /^3 web searches≈\$0\.0300/,
  ])
  await expect(page.locator('.wi-rates li')).toHaveText([
    /^claude-sonnet-4-5≈\$0\.7200List price1 callInput\$3Output\$15Cache read\$0\.30Cache write\$3\.75/,
    /^claude-opus-4-6≈\$0\.4950Fast mode ×6US inference ×1\.1List price1 callInput\$33Output\$165/,
  ])
  await expect(page.getByText('Outside peak hours')).toHaveCount(0)
})

test('peak hours are named, with what avoiding them would have saved', async ({ page, panel, sandbox }) => {
  const steps = [{ text: 'Done.', usage: { inputTokens: 100_000, outputTokens: 0 } }]
  // This is ten in the morning in Beijing, on a Tuesday of a year whose holidays are not known.
  const header = { createdAt: Date.parse('2036-03-04T02:00:00Z') }
  sandbox.save(sandbox.log('s', header, { model: 'deepseek-v4-pro' }).turn('Now', steps))
  await openCostTab(page, panel, sandbox, 's')

  await expect(page.locator('.wi-rates li')).toContainText('Peak hours ×2')
  const saving = (sandbox.json('usage').usd / 2).toFixed(4)
  await expect(page.getByText(`Outside peak hours it would have cost ≈$${saving} less (50.0%).`)).toBeVisible()
  await page.getByRole('button', { name: '中文' }).click()
  await expect(page.locator('.wi-cost')).toContainText('尚不知道该年的中国法定节假日')
  await expect(page.locator('.wi-rates li')).toContainText('高峰时段 ×2')
})

test.describe('at 300 px', () => {
  test.use({ viewport: { width: 300, height: 800 } })

  test('a price is entered, changed and removed by keyboard', async ({ page, panel, sandbox }) => {
    const model = 'Acme/Mystery-with-a-very-long-name-from-a-private-gateway'
    sandbox.save(sandbox.claudeLog('s', { model }).turn('Hello', 'Done.', USAGE))
    await openCostTab(page, panel, sandbox, 's')
    await expect(panel.figure('cost')).toHaveText('Unpriced')

    const offer = page.getByRole('button', { name: `Set a price for ${model}` })
    await offer.press('Enter')
    await expect(page.getByRole('textbox', { name: 'Input USD' })).toBeFocused()
    await page.keyboard.press('Escape')
    await expect(offer).toBeFocused()

    await page.keyboard.press('Enter')
    await submitFields(page, '$2', '1,5')
    await expect(page.getByRole('alert')).toHaveText('Output: enter a number of US dollars, such as 0.27.')
    expect(await faultsIn(page)).toEqual([])
    await page.getByRole('textbox', { name: 'Output' }).fill('１０。５')
    await page.keyboard.press('Enter')
    await expect(panel.figure('cost')).toHaveText('≈$0.5500')
    await expect(page.getByText('Saved the price of')).toBeFocused()
    await expect(page.locator('.wi-rates li')).toContainText('Your price')

    await page.getByRole('button', { name: /^Change the price/ }).press('Enter')
    await expect(page.getByRole('textbox', { name: 'Output' })).toHaveValue('10.5')
    await submitFields(page, '', '', '0')
    await expect(panel.figure('cost')).toHaveText('≈$0.4500')
    expect(await faultsIn(page)).toEqual([])

    await page.getByRole('button', { name: /^Remove the price/ }).press('Enter')
    await expect(panel.figure('cost')).toHaveText('Unpriced')
    await expect(page.getByText('Removed your price')).toBeFocused()
  })
})

test.describe('in Chinese', () => {
  test.use({ locale: 'zh-CN' })

  test('the Usage page takes a price in dollars while it shows yuan', async ({ page, panel, sandbox }) => {
    sandbox.configure({ currency: YUAN })
    sandbox.save(sandbox.codexLog({ model: 'mystery' }).turn('Sum', 'Done.', { input: 200_000, output: 0 }))
    await page.goto(`${(await sandbox.serve()).url}/#page=usage`)

    await page.getByRole('button', { name: '为 mystery 设置价格' }).click()
    await expect(page.getByRole('form')).toContainText('单位为美元／百万 tokens')
    await submitFields(page, '5', '5')
    await expect(panel.figure('report-cost')).toHaveText('≈¥7.00')
    await expect(page.getByText('1 USD = 7 CNY')).toBeVisible()
    await expect(panel.figure('rate-input')).toHaveText('¥35')
    await page.getByRole('button', { name: '移除 mystery 的价格' }).click()
    await expect(panel.figure('report-cost')).toHaveText('未定价')
  })
})

test('an update says why it failed, or what it changed', async ({ page, panel, sandbox }) => {
  sandbox.configure({ pricesUrl: sandbox.path('table.json') })
  sandbox.save(sandbox.codexLog({ model: 'gpt-unheard-of' }).turn('Sum', 'Done.', { input: 200_000, output: 0 }))
  await openCostTab(page, panel, sandbox, 'latest')
  const prices = page.locator('.wi-prices')
  const update = () => prices.getByRole('button', { name: 'Update prices' }).click()

  await update()
  await expect(prices.getByRole('alert')).toContainText(/could not be fetched.*table\.json/)
  sandbox.write('table.json', '<html>')
  await update()
  await expect(prices.getByRole('alert')).toContainText(/not a usable price table.*not JSON/)

  const tableOf = (cost) => JSON.stringify({ openai: { models: { 'gpt-unheard-of': { cost } } } })
  sandbox.write('table.json', tableOf({ input: 2, output: 8 }))
  await update()
  await expect(prices.locator('.wi-price-changes dl')).toHaveText('gpt-unheard-ofnew → $2 / $8')
  await expect(panel.figure('cost')).toHaveText('≈$0.4000')
  await expect(prices).toContainText('List prices are from today')
  await update()
  await expect(prices.getByRole('status')).toHaveText('Nothing has changed in 1 price.')

  sandbox.write('table.json', tableOf({ input: 3, output: 8 }))
  await update()
  await expect(prices.locator('.wi-price-changes dl')).toHaveText('gpt-unheard-of$2 / $8 → $3 / $8')
  await expect(panel.figure('cost')).toHaveText('≈$0.4000')
})

test('every amount follows the configured currency, without a reload', async ({ page, panel, sandbox }) => {
  sandbox.save(sandbox.claudeLog('s').turn('Hello', 'Done.', USAGE))
  const url = await openCostTab(page, panel, sandbox, 's')
  await expect(panel.figure('cost')).toHaveText('≈$0.6900')

  sandbox.configure({ currency: YUAN, budgets: [{ usd: 10, per: 'month' }] })
  await expect(panel.figure('cost')).toHaveText('≈¥4.83')
  await expect(page.locator('.wi-reader header')).toContainText('≈¥4.83')
  await expect(page.locator('.wi-cost')).toContainText('1 USD = 7 CNY')
  await expect(page.locator('main')).not.toContainText('$')
  for (const name of ['sessions', 'active', 'usage']) {
    await page.goto(`${url}/#page=${name}`)
    const shown = page.locator('.wi-kept-page:not([inert])')
    await expect(shown).toContainText('≈¥4.83')
    await expect(shown).toContainText('1 USD = 7 CNY')
    await expect(shown).not.toContainText('$')
  }
  await expect(page.locator('.wi-report-level')).toHaveText(['¥0', '¥2', '¥4', '¥6'])

  sandbox.configure({ currency: { code: 'CAD', perUsd: 2 } })
  await expect(panel.figure('report-cost')).toHaveText('≈CA$1.38')
})

test('each token total of a session is explained where it appears', async ({ page, panel, sandbox }) => {
  const steps = (inputTokens) => [{ text: 'Done.', usage: { inputTokens, cacheWriteTokens: 3000, outputTokens: 0 } }]
  sandbox.save(sandbox.log('s').turn('Main', steps(40_000)).compact('So far'))
  sandbox.save(sandbox.log('sub', { parentSession: 's', origin: 'subagent' }).turn('Side', steps(7000)))
  const { url } = await sandbox.serve()
  await page.goto(`${url}/#session=s`)

  await expect(page.locator('.wi-session').first()).toContainText('43K tokens')
  await expect(page.locator('[data-figure="total"]')).toHaveText('Total, without cache writes40,000')
  await expect(page.locator('[data-figure="all-tokens"]')).toHaveText('With cache writes, as in lists43,000')

  const billed = sandbox.json('usage').allTokens
  await panel.tab('Cost')
  await expect(page.locator('.wi-billed-tokens dl > div')).toHaveText([
    'Total in the Overview40,000',
    'Cache writes+3,000',
    'As in lists of sessions43,000',
    `Compaction and side calls+${(billed - 53_000).toLocaleString('en')}`,
    'Subagents+10,000',
    `As on the Usage page${billed.toLocaleString('en')}`,
  ])
  await page.goto(`${url}/#page=usage&by=session`)
  await expect(page.locator('.wi-report-table')).toContainText('with subagents and compaction')

  const parent = sandbox.codexLog({ old: true }).turn('One', 'Done.', { input: 5000 })
  sandbox.save(parent)
  const fork = parent.fork().turn('Two', 'Done.', { input: 2000 })
  sandbox.save(fork)
  await page.goto(`${url}/#session=${fork.id}`)
  await expect(page.locator('.wi-billed-tokens dd')).toHaveText(['7,000', '−5,000', '2,000'])
})
