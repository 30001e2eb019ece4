// These are the words of the panel's count and list of waiting sessions.

import { number } from '../../../i18n/formats.ts'

const en = {
  needsYou: {
    title: 'Sessions that need you',
    count: (n: number) => `${number(n)} waiting`,
    none: 'Nothing is waiting for you now.',
    waited: (duration: string) => `for ${duration}`,
    elsewhere: 'Opens in a new tab',
    kinds: { approval: 'Approval', question: 'Question', breakpoint: 'Breakpoint', limit: 'Usage limit' },
  },
}

const zh: typeof en = {
  needsYou: {
    title: '等你处理的会话',
    count: (n) => `${number(n)} 个待处理`,
    none: '目前没有会话在等你。',
    waited: (duration) => `已等 ${duration}`,
    elsewhere: '在新标签页中打开',
    kinds: { approval: '待批准', question: '待回答', breakpoint: '断点', limit: '用量限额' },
  },
}

export const waitingWords = { en, zh }
