const AGENT_NAMES = new Map([
  ['dsh', 'DSH'],
  ['claude', 'Claude Code'],
  ['codex', 'Codex'],
  ['workbuddy', 'WorkBuddy'],
])

export const agentName = (agent: string) => AGENT_NAMES.get(agent) ?? agent
