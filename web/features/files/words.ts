// These are the words of the file tree and of a file's preview.

import { count, number } from '../../i18n/formats.ts'

const en = {
  files: {
    title: 'Workspace files',
    hidden: 'Hidden files',
    refresh: 'Refresh',
    empty: 'Empty',
    noFolder: 'This session has no working folder.',
    rootRefused: 'This folder is gone, or may not be browsed. If it is there, add it to “roots” in the config file.',
    link: { inside: 'Link', outside: 'Link that leaves the workspace', broken: 'Broken link' },
    opened: (name: string) => `Opened ${name}`,
    confirm: (name: string) => `Opening ${name} may run it as a program.`,
    leaves: (name: string) => `${name} is a link that leaves the workspace, so it is not followed.`,
    openAnyway: 'Open anyway',
    preview: 'Preview (→)',
    touched: (n: number) => `${count(n, 'file')} touched`,
    onlyTouched: 'Only these',
    containsTouched: 'Holds touched files',
    marks: { read: 'Read', created: 'Created', changed: 'Changed' },
  },

  preview: {
    touchedIn: 'Touched in',
    content: 'Content now',
    emptyFile: 'The file is empty.',
    cut: (size: string) => `Only the start of this ${size} file is shown.`,
    open: 'Open',
  },
}

const zh: typeof en = {
  files: {
    title: '工作区文件',
    hidden: '隐藏文件',
    refresh: '刷新',
    empty: '空',
    noFolder: '此会话没有工作目录。',
    rootRefused: '此目录已不存在，或不允许浏览。如果它仍然存在，请将其加入配置文件的“roots”。',
    link: { inside: '链接', outside: '指向工作区之外的链接', broken: '失效的链接' },
    opened: (name) => `已打开 ${name}`,
    confirm: (name) => `打开 ${name} 可能会将其作为程序运行。`,
    leaves: (name) => `${name} 是指向工作区之外的链接，因此不会跟随。`,
    openAnyway: '仍要打开',
    preview: '预览（→）',
    touched: (n) => `涉及 ${number(n)} 个文件`,
    onlyTouched: '只看这些',
    containsTouched: '包含涉及的文件',
    marks: { read: '已读取', created: '已创建', changed: '已修改' },
  },

  preview: {
    touchedIn: '相关条目',
    content: '当前内容',
    emptyFile: '文件为空。',
    cut: (size) => `文件共 ${size}，仅显示开头部分。`,
    open: '打开',
  },
}

export const fileWords = { en, zh }
