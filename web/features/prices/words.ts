// These are the words about prices. They load with the Cost tab or the standalone page.

import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'

const en = {
  title: 'Prices',
  rates: { input: 'Input', cacheRead: 'Cache read', cacheWrite: 'Cache write', output: 'Output' },
  notes: {
    'priced-from-log': (models: string) => `No price is known for ${models}, so the agent’s own cost figure is used.`,
    'assumed-multiplier': (models: string) =>
      `The surcharge for fast calls to ${models} is not published, so that of the maker’s other models is assumed.`,
    'unknown-holidays': (models: string) =>
      `China’s public holidays of that year are not known yet, so ${models} is billed at peak rates on every weekday.`,
  },

  setFor: (model: string) => `Set a price for ${model}`,
  priceOf: (model: string) => `Price of ${model}`,
  unit: 'In US dollars for a million tokens. It applies to past calls too.',
  unitBeside: (code: string, perUsd: number) => ` Divide a price in ${code} by ${perUsd}.`,
  asInput: 'As input',
  notANumber: (field: string) => `${field}: enter a number of US dollars, such as 0.27.`,
  save: 'Save',
  saved: (model: string) => `Saved the price of ${model}. You can change it under “Prices”, below.`,
  yours: 'Your price, per million tokens',
  change: 'Change',
  changeFor: (model: string) => `Change the price of ${model}`,
  remove: 'Remove',
  removeFor: (model: string) => `Remove the price of ${model}`,
  changed: (model: string) => `Changed the price of ${model}.`,
  removed: (model: string) => `Removed your price for ${model}.`,

  age: (days: number) => (days < 1 ? 'List prices are from today' : `List prices are ${count(days, 'day')} old`),
  builtIn: (sources: string) => `Built in: ${sources}.`,
  downloaded: (time: string, source: string) => `Last update: ${time}, from ${source}.`,
  update: 'Update prices',
  updating: 'Updating…',
  updated: (changed: number, unchanged: number) =>
    changed === 0
      ? `Nothing has changed in ${count(unchanged, 'price')}.`
      : `${count(changed, 'price')} new or changed, ${number(unchanged)} unchanged. Past calls keep the prices that they had.`,
  changeColumns: 'Input / output, per million tokens',
  isNew: 'new',
  failures: {
    'download-failed':
      'The table could not be fetched, so no price was changed. Check the network, or “pricesUrl” in the config file.',
    'bad-price-table': 'What was fetched is not a usable price table, so no price was changed.',
  },
}

const zh: typeof en = {
  title: '价格',
  rates: { input: '输入', cacheRead: '缓存读取', cacheWrite: '缓存写入', output: '输出' },
  notes: {
    'priced-from-log': (models) => `没有 ${models} 的价格，因此采用智能体自己记录的费用。`,
    'assumed-multiplier': (models) => `${models} 的快速调用加价尚未公布，暂按该厂商其他模型的加价计算。`,
    'unknown-holidays': (models) => `尚不知道该年的中国法定节假日，因此 ${models} 在周一至周五均按有高峰时段计费。`,
  },

  setFor: (model) => `为 ${model} 设置价格`,
  priceOf: (model) => `${model} 的价格`,
  unit: '单位为美元／百万 tokens，对过去的调用同样生效。',
  unitBeside: (code, perUsd) => `以 ${code} 标示的价格请除以 ${perUsd}。`,
  asInput: '同输入',
  notANumber: (field) => `${field}：请输入美元金额，例如 0.27。`,
  save: '保存',
  saved: (model) => `已保存 ${model} 的价格，可在下方的“价格”中修改。`,
  yours: '你设置的价格（每百万 tokens）',
  change: '修改',
  changeFor: (model) => `修改 ${model} 的价格`,
  remove: '移除',
  removeFor: (model) => `移除 ${model} 的价格`,
  changed: (model) => `已修改 ${model} 的价格。`,
  removed: (model) => `已移除你为 ${model} 设置的价格。`,

  age: (days) => (days < 1 ? '公开价格更新于今天' : `公开价格更新于 ${number(days)} 天前`),
  builtIn: (sources) => `内置：${sources}。`,
  downloaded: (time, source) => `上次更新：${time}，来自 ${source}。`,
  update: '更新价格',
  updating: '正在更新…',
  updated: (changed, unchanged) =>
    changed === 0
      ? `${number(unchanged)} 项价格均无变化。`
      : `新增或变动 ${number(changed)} 项价格，${number(unchanged)} 项未变。过去的调用保留原有价格。`,
  changeColumns: '输入／输出（每百万 tokens）',
  isNew: '新增',
  failures: {
    'download-failed': '无法获取价格表，价格未作更改。请检查网络，或配置文件中的“pricesUrl”。',
    'bad-price-table': '获取到的内容不是可用的价格表，价格未作更改。',
  },
}

export function usePriceWords(): typeof en {
  return useLanguage().tag === 'en' ? en : zh
}
