// This file names injected texts, which are those that the agent put into the conversation by itself.

import type { Part } from '../../../api/types.ts'
import type { Messages } from '../../../i18n/language.ts'
import { withoutTerminalCodes } from '../../../ui/terminal-codes.ts'

/** Returns the readable name of what injected a text, if there is one. A plugin can give any source. */
export function sourceName(source: string | null, say: Messages): string | undefined {
  // Claude Code has a source for each outcome of a hook.
  const general = source?.startsWith('hook_') ? 'hook' : source
  return Object.entries(say.reader.sources).find(([known]) => known === general)?.[1]
}

export const isCommandOutput = ({ content }: Part) => /^<(local-command|bash)-std(out|err)>/.test(content.text)

/** Returns the readable name of an injected part, if there is one. */
export function injectedName(part: Part, say: Messages): string | undefined {
  if (isCommandOutput(part)) return say.reader.commandOutput
  // This is Claude Code's note to the model about the commands that follow.
  const isCaveat = part.source === 'command' && /^(<local-command-caveat>|Caveat:)/.test(part.content.text)
  return sourceName(isCaveat ? 'reminder' : part.source, say)
}

/** Removes the tags that Claude Code puts around a command and its output, which its own screen does not show. */
export const withoutCommandTags = (text: string) =>
  text.replace(/<\/?(local-command|bash)-(caveat|input|stdout|stderr)>/g, '')

/** Returns the start of an injected text, without the tags that agents wrap it in. */
export const gistOf = ({ content }: Part) =>
  withoutTerminalCodes(content.text.slice(0, 600))
    .replace(/<\/?[a-z]+[-_][\w-]+(\s[^<>]*)?>/g, ' ')
    .trim()

/** Returns the slash command or the shell command that the person typed, if the part is one. */
function typedCommand(part: Part): string | undefined {
  const { text } = part.content
  if (part.source === 'command' && text.startsWith('/')) return gistOf(part)
  return text.startsWith('<bash-input>') ? `! ${gistOf(part)}` : undefined
}

/** Sums up consecutive injected parts. The commands among them come first, since the person will know those. */
export function describeRun(parts: Part[], say: Messages): string {
  const commands = parts.filter(typedCommand)
  const others = parts.filter(({ source }) => !commands.some((command) => command.source === source))
  const names = [...commands.map(typedCommand), ...others.map(({ source }) => sourceName(source, say) ?? source)]
  return [...new Set(names.filter(Boolean))].join(', ')
}
