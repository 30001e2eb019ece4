// These are the words of a diff. The reader shows diffs too, so they are apart from those of the Changes tab.

import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'

const en = {
  diffOf: (name: string) => `Diff of ${name}`,
  copy: 'Copy the diff',
  skipped: (n: number) => count(n, 'unchanged line'),
  endings: { lf: 'LF', crlf: 'CRLF', none: 'No final newline' },
}

const zh: typeof en = {
  diffOf: (name) => `${name} 的差异`,
  copy: '复制差异',
  skipped: (n) => `${number(n)} 行未改动`,
  endings: { lf: 'LF', crlf: 'CRLF', none: '末尾无换行' },
}

export const useDiffWords = () => (useLanguage().tag === 'en' ? en : zh)
