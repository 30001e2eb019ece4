// These are the words of a diff. The reader shows diffs too, so they are apart from those of the Changes tab.

import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'

const en = {
  diffOf: (name: string) => `Diff of ${name}`,
  copy: 'Copy the diff',
  copied: 'Copied',
  notCopied: 'The browser refused to copy. Select the text instead.',
  skipped: (n: number) => count(n, 'unchanged line'),
  endings: { lf: 'LF', crlf: 'CRLF', none: 'No final newline' },
}

const zh: typeof en = {
  diffOf: (name) => `${name} 的差异`,
  copy: '复制差异',
  copied: '已复制',
  notCopied: '浏览器拒绝了复制，请手动选择文本。',
  skipped: (n) => `${number(n)} 行未改动`,
  endings: { lf: 'LF', crlf: 'CRLF', none: '末尾无换行' },
}

export const useDiffWords = () => (useLanguage().tag === 'en' ? en : zh)
