// These are the words of the task list. They load with it, and so stay out of the panel's first load.

import { count, number } from '../../i18n/formats.ts'
import { useLanguage } from '../../i18n/language.ts'

const en = {
  tasks: 'Tasks',
  statuses: { pending: 'Pending', running: 'Running', done: 'Done', stopped: 'Stopped', stalled: 'Stalled' },
  reason: 'Reason',
  closed: 'Closed',
  cleanUpFailed: 'Its clean-up failed:',
  eventKinds: { added: 'Added', started: 'Started', alert: 'Alert', gate: 'Gate', ended: 'Ended' },
  warnings: (n: number) => `${count(n, 'session')} could not be read`,
}

const zh: typeof en = {
  tasks: '任务',
  statuses: { pending: '待开始', running: '进行中', done: '已完成', stopped: '已停止', stalled: '已停滞' },
  reason: '原因',
  closed: '结束于',
  cleanUpFailed: '清理失败：',
  eventKinds: { added: '已添加', started: '已开始', alert: '告警', gate: '关卡', ended: '已结束' },
  warnings: (n) => `有 ${number(n)} 个会话无法读取`,
}

export function useWords(): typeof en {
  return useLanguage().tag === 'en' ? en : zh
}
