// These are the words of the standalone page's shell, and those that several pages share.

import { number } from '../../i18n/formats.ts'

const en = {
  page: {
    menu: 'Pages and recent sessions',
    recent: 'Recent sessions',
    noSessions: 'No sessions yet. Chat with your agent and they appear here.',
    chooseSession: 'Choose a session to see its overview.',
    sample: 'Sample data',
    sampleNote: 'These sessions and files are made up, to show what the panel does.',
    subagent: 'Subagent',
    fork: 'Fork',
    conversation: 'Conversation',
    details: 'Details',
    find: 'Find in this session',
    unreadableAdvice: {
      'unreadable-log':
        'Check that you may read the file, or restore it from a backup. The conversation appears here once it can be read. If you no longer need the session, delete it under Storage.',
      'unsupported-version': 'A newer version of the agent wrote this log. Update Workspace Inspector to read it.',
      other: 'Run “workspace-inspector doctor” to learn more.',
    },
    otherLanguage: '中文',
    partOf: (part: string, whole: string) => `${part} of ${whole}`,
  },

  indexing: {
    title: 'Indexing',
    sessions: 'Reading the logs, newest first',
    text: 'Indexing the text for search',
    housekeeping: 'Working on the files',
  },

  filters: {
    agent: 'Agent',
    allAgents: 'All agents',
    project: 'Project',
    allProjects: 'All projects',
    partOfPath: 'Project path contains',
    pathContains: 'Path contains…',
    since: 'From',
    until: 'To',
    timezone: 'Time zone',
    refused: 'One of the filters in the address cannot be used.',
    clear: 'Clear the filters',
    backwards: 'The range ends before it starts. Change one of the dates.',
  },

  pager: {
    previous: 'Previous page',
    next: 'Next page',
    range: (first: number, last: number, total: number) => `${number(first)}–${number(last)} of ${number(total)}`,
    pastTheEnd: 'This is past the last page.',
  },

  statuses: {
    waiting: 'Needs you',
    running: 'Running',
    active: 'Active',
    idle: 'Idle',
    archived: 'Archived',
    empty: 'Empty',
    unreadable: 'Unreadable',
  },
}

const zh: typeof en = {
  page: {
    menu: '页面与最近的会话',
    recent: '最近的会话',
    noSessions: '还没有会话。与智能体对话后会显示在这里。',
    chooseSession: '选择一个会话以查看概览。',
    sample: '示例数据',
    sampleNote: '这些会话和文件均为虚构，用于演示面板的功能。',
    subagent: '子代理',
    fork: '分叉',
    conversation: '对话',
    details: '详情',
    find: '在此会话中查找',
    unreadableAdvice: {
      'unreadable-log':
        '日志可能为空、已损坏或无权读取。请确认你有权读取该文件，或从备份中恢复。日志可读后，对话会自动显示在这里。如果不再需要此会话，可在“存储”页面删除。',
      'unsupported-version': '此日志由更新版本的智能体写入。请更新 Workspace Inspector 后再查看。',
      other: '运行“workspace-inspector doctor”可了解详情。',
    },
    otherLanguage: 'English',
    partOf: (part, whole) => `${part} / ${whole}`,
  },

  indexing: {
    title: '建立索引',
    sessions: '正在读取日志，从最新的开始',
    text: '正在为搜索建立文本索引',
    housekeeping: '正在处理文件',
  },

  filters: {
    agent: '智能体',
    allAgents: '全部智能体',
    project: '项目',
    allProjects: '全部项目',
    partOfPath: '项目路径包含',
    pathContains: '路径包含…',
    since: '从',
    until: '至',
    timezone: '时区',
    refused: '地址中有无法使用的筛选条件。',
    clear: '清除筛选条件',
    backwards: '结束日期早于开始日期，请修改其中一个。',
  },

  pager: {
    previous: '上一页',
    next: '下一页',
    range: (first, last, total) => `第 ${number(first)}–${number(last)} 项，共 ${number(total)} 项`,
    pastTheEnd: '已超出最后一页。',
  },

  statuses: {
    waiting: '等你处理',
    running: '运行中',
    active: '活跃',
    idle: '空闲',
    archived: '已归档',
    empty: '空',
    unreadable: '无法读取',
  },
}

export const sharedPageWords = { en, zh }
