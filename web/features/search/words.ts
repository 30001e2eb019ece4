// These are the words of the Search page.

import { count, number } from '../../i18n/formats.ts'

const en = {
  search: {
    title: 'Search',
    label: 'Search all sessions',
    prompt: 'Type words to find in the titles, folders, ids, prompts and replies of every agent’s sessions.',
    tools: 'Tool calls too',
    toolsNote: 'Also searches tool arguments and output. It reads the logs, so it is slower.',
    noMatch: (hasTools: boolean) =>
      `Nothing has all these words. Try fewer words or looser filters${hasTools ? '' : ', or search tool calls too'}.`,
    syntax: 'Also: "exact phrase"   /regular expression/   file:src/*.ts   failed:',
    failed: 'Failed',
    access: { read: 'Read by a call', wrote: 'Written by a call' },
    best: 'Best matches first',
    count: (n: number) => count(n, 'hit'),
    fields: { title: 'Title', path: 'Folder', id: 'Id', prompt: 'Prompt', reply: 'Reply', tool: 'Tool call' },
  },
}

const zh: typeof en = {
  search: {
    title: '搜索',
    label: '搜索全部会话',
    prompt: '输入关键词，在所有智能体的会话标题、目录、ID、提问和回复中查找。',
    tools: '包含工具调用',
    toolsNote: '同时搜索工具的参数和输出。需要读取日志，因此较慢。',
    noMatch: (hasTools) =>
      `没有同时包含这些词的内容。请减少关键词或放宽筛选条件${hasTools ? '' : '，也可以包含工具调用'}。`,
    syntax: '还可以用："完整短语"   /正则表达式/   file:src/*.ts   failed:',
    failed: '失败',
    access: { read: '由调用读取', wrote: '由调用写入' },
    best: '按匹配程度排序',
    count: (n) => `${number(n)} 条结果`,
    fields: { title: '标题', path: '目录', id: 'ID', prompt: '提问', reply: '回复', tool: '工具调用' },
  },
}

export const searchWords = { en, zh }
