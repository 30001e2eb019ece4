import { enDetails } from './en-details.ts'
import { count, number } from './numbers.ts'

export const en = {
  ...enDetails,
  overview: 'Overview',
  close: 'Close the overview',
  loading: 'Loading…',
  retry: 'Try again',
  dismiss: 'Dismiss',
  cancel: 'Cancel',
  back: 'Back',
  views: 'Views of this session',
  loadFailed: 'This view could not be loaded. Check that the server runs, then reload the page.',
  untitled: 'Untitled session',
  unreadable: 'Unreadable',
  showMore: (remaining: number) => `Show more (${number(remaining)} left)`,

  usage: {
    title: 'Token usage',
    uncachedInput: 'Uncached input',
    cacheRead: 'Cache read',
    output: 'Output',
    total: 'Total',
    cacheWrites: 'Cache writes',
    cacheWritesNote: 'not in the total',
    sinceFork: 'Since the fork',
    withSubagents: (n: number) => `With ${count(n, 'subagent')}`,
  },

  context: {
    title: 'Context pressure',
    nextRequest: 'Next request',
    window: 'Window',
    assumedWindow: 'Window (assumed)',
    assumedNote: 'If this model’s window differs, set it under “contextWindows” in the config file.',
    notLogged: 'Not logged',
    caution: 'Over half full',
    alarm: 'Nearly full',
    noSample: 'Known after the model’s first reply.',
    noWindow: 'The log does not give this model’s window.',
    system: 'System',
    tools: 'Tools',
    messages: 'Messages',
    turnsLeft: (n: number) =>
      n === 0
        ? 'Compaction is about due'
        : `${n > 100 ? 'Over 100 turns' : `About ${count(n, 'turn')}`} until compaction`,
  },

  blindSpots: {
    title: 'What this log cannot tell',
    codes: {
      window: 'The log does not give the context window, so it is assumed from the model.',
      'side-calls': 'The calls that write summaries and titles are not logged, so their cost is left out.',
      preamble: 'Only newer builds log the system prompt and the tool schemas.',
      'no-preamble': 'The log holds neither the system prompt nor the tool schemas.',
      threshold: 'When the agent will compact is known only once it has done so by itself.',
      'tool-schemas': 'The log does not hold the tool schemas.',
      'fork-history': 'In newer builds, a fork does not hold what came before it: that is in its parent.',
      'no-threshold': 'The log does not say when the agent will compact.',
    },
  },

  noTranscript: {
    title: 'No transcript',
    conversation:
      'The agent lists this session, but keeps no transcript that can be read here. Open it in the agent’s app.',
    figures: 'Without a transcript, this session’s tokens, context and cost are unknown.',
    status: 'The agent’s status',
    created: 'Created',
    updated: 'Updated',
    statuses: {
      working: 'Working',
      pending: 'Pending',
      completed: 'Completed',
      failed: 'Failed',
      terminated: 'Terminated',
    },
  },

  outline: {
    title: 'Outline',
    filter: 'Filter prompts and replies',
    matches: (shown: number, total: number) => `${number(shown)} of ${number(total)}`,
    empty: 'No prompts yet. Send one and it appears here.',
    noMatch: 'Nothing matches. Try fewer words.',
    details: 'Reply and tool calls',
    noReply: 'No text reply',
    noReplyYet: 'No reply yet',
    noText: '(no text)',
    toolCalls: (n: number) => count(n, 'tool call'),
    attachments: (n: number) => count(n, 'attachment'),
    compacted: (n: number) => (n === 1 ? 'Compacted' : `Compacted ${n} times`),
    steered: 'Sent mid-turn',
    inherited: 'From before the fork',
    status: {
      running: 'In progress',
      open: 'Unfinished',
      failed: 'Failed',
      interrupted: 'Interrupted',
      'output-limit': 'Hit the output limit',
      blocked: 'Blocked',
    },
    openInFull: 'Open in full',
  },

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
    holdsTouched: 'Holds touched files',
    marks: { read: 'Read', created: 'Created', changed: 'Changed' },
  },

  warnings: (n: number) => `${count(n, 'warning')} about this log`,
  serverWarnings: (n: number) => `${count(n, 'warning')} from the server`,

  /** By error code. The server's own message goes beneath, where it adds something. */
  problems: {
    unreachable:
      'The server does not answer. Trying again; if it has stopped, start it with “workspace-inspector serve”.',
    'server-unavailable': 'The server is not running. Trying again…',
    unauthorized:
      'This browser needs the token. Add “#token=” and the output of “workspace-inspector token” to the address.',
    'session-not-found': 'No log was found for this session. If it is new, it appears here with its first message.',
    'unsupported-version': 'This session’s figures need a newer Workspace Inspector.',
    'unreadable-log': 'This session’s log cannot be read.',
    forbidden: 'This is outside the folders that may be browsed. To allow it, add it to “roots” in the config file.',
    unreadable: 'This is missing, unreadable, or not an ordinary file.',
    'open-failed': 'The file could not be opened.',
    'secret-file': 'This may hold a secret, so it is not shown.',
    'binary-file': 'This is not a UTF-8 text file, so it is not shown.',
    'entry-not-found': 'The session has no such entry. Choose one in the outline.',
    'log-changed': 'The log changed while it was read.',
    'no-workspace':
      'Checkpoints need the session’s working folder. If it is there, add it to “roots” in the config file.',
    'checkpoint-failed': 'The checkpoint files could not be read or written.',
    'bad-file': 'A file cannot be used as it is. Fix it or move it away.',
    other: 'Something went wrong.',
  },
}

export type Messages = typeof en
