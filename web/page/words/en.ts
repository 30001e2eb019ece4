import { count, number } from '../../i18n/numbers.ts'

export const enPage = {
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
    anyProject: 'Any project',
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
    running: 'Running',
    active: 'Active',
    idle: 'Idle',
    archived: 'Archived',
    empty: 'Empty',
    unreadable: 'Unreadable',
  },

  sessions: {
    title: 'Sessions',
    all: 'All',
    columns: {
      title: 'Session',
      status: 'Status',
      activity: 'Last activity',
      tokens: 'Tokens',
      cost: 'Cost',
      context: 'Context',
      size: 'Size',
    },
    subagents: (n: number) => count(n, 'subagent'),
    empty: 'No logs were found. Chat with your agent, or run “workspace-inspector doctor” to see where it looked.',
    noMatch: 'No session fits these filters. Loosen one of them.',
    ambiguous: (n: number, isCut: boolean) =>
      `This id fits ${count(n, 'session')}. ${isCut ? 'Choose one of the latest, or give more of the id.' : 'Choose one.'}`,
  },

  active: {
    title: 'Active now',
    empty: (minutes: number) =>
      `No session is live. Send a prompt to an agent: its session stays here until it has been still for ${count(minutes, 'minute')}.`,
    noMatch: 'No live session fits these filters. Loosen one of them.',
    why: 'Why each is shown or hidden',
    basis: (time: string, minutes: number) =>
      `Decided at ${time} by the first rule that fits. The idle time is ${count(minutes, 'minute')}: “idleMinutes” in the config file.`,
    verdicts: { SHOW: 'SHOW', HIDE: 'HIDE' },
    rules: {
      subagent: 'Its work counts for its parent.',
      running: 'A live process has it open.',
      archived: 'It is in the agent’s archive.',
      empty: 'Nothing has happened in it.',
      idle: 'Not written within the idle time.',
      cleared: 'Cleared, with no prompt since.',
      'turn-open': 'A turn has begun and not ended.',
      superseded: 'A newer session in this project took over:',
      recent: 'Written within the idle time.',
    },
    begun: (time: string) => `(created ${time})`,
    times: { createdAt: 'Created', updatedAt: 'Last event', movedAt: 'File written' },
  },

  search: {
    title: 'Search',
    label: 'Search all sessions',
    prompt: 'Type words to find in the titles, folders, ids, prompts and replies of every agent’s sessions.',
    tools: 'Tool calls too',
    toolsNote: 'Also searches tool arguments and output. It reads the logs, so it is slower.',
    noMatch: (hasTools: boolean) =>
      `Nothing has all these words. Try fewer words or looser filters${hasTools ? '' : ', or search tool calls too'}.`,
    best: 'Best matches first',
    count: (n: number) => count(n, 'hit'),
    fields: { title: 'Title', path: 'Folder', id: 'Id', prompt: 'Prompt', reply: 'Reply', tool: 'Tool call' },
  },
}
