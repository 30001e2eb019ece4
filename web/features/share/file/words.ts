import { count, number } from '../../../i18n/formats.ts'
import { type Language, useLanguage } from '../../../i18n/language.ts'

const en = {
  untitled: 'Untitled session',
  answer: 'The user’s answer',
  refusal: (tool: string) => `The user refused ${tool}`,
  prompts: (shown: number, total: number) => `${shown < total ? `${number(shown)} of ` : ''}${count(total, 'prompt')}`,
  redacted: 'Redacted',
  notRedacted: 'Not redacted',
  expand: 'Expand all',
  collapse: 'Collapse all',
  skipped: (n: number) => `${count(n, 'prompt')} left out`,
  footer: 'Exported by Workspace Inspector.',
  redactedFooter: 'Exported by Workspace Inspector, which hid the secrets and home folder names that it recognised.',
}

const zh: typeof en = {
  untitled: '未命名会话',
  answer: '用户的回答',
  refusal: (tool) => `用户拒绝了 ${tool}`,
  prompts: (shown, total) => `${shown < total ? `${number(shown)} / ` : ''}${number(total)} 条提问`,
  redacted: '已脱敏',
  notRedacted: '未脱敏',
  expand: '全部展开',
  collapse: '全部收起',
  skipped: (n) => `略去 ${number(n)} 条提问`,
  footer: '由 Workspace Inspector 导出。',
  redactedFooter: '由 Workspace Inspector 导出，已隐藏识别出的机密信息和主目录名。',
}

const wordsIn = ({ tag }: Language) => (tag === 'en' ? en : zh)

export const useFileWords = () => wordsIn(useLanguage())

/** The reader calls the user "you", which would be wrong for whoever is sent the file. */
export function forRecipient(language: Language): Language {
  const { answer, refusal } = wordsIn(language)
  return { ...language, say: { ...language.say, reader: { ...language.say.reader, answer, refusal } } }
}
