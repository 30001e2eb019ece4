// This file suggests a rule that would catch a past call again. It only fills in the form, where the server's trial
// shows what the rule really matches, so a rough reading of the shell line is enough.

import type { Finding, ToolCall } from '../../api/types.ts'
import { nameOf, pathWithin } from '../../session/paths.ts'
import type { RuleDraft } from './rule-draft.ts'

type Typed = NonNullable<RuleDraft['typed']>

const SHELL_TOOLS = /^(bash|shell|shell_command|exec_command|local_shell|powershell|pwsh)$/i
const SHELLS = /^(ba|z|da)?sh$/
const SHELL_PIECES = /(?:[^\s;&|()'"\\]|\\.|'[^']*'|"(?:[^"\\]|\\.)*")+|[;&|()\n]/gs
/** These commands only prepare for the one that matters. */
const PREPARATIONS = /^(cd|pushd|export|set|source|\.|echo|printf|sleep|mkdir|for|done|fi|#.*)$/
/** These words, and their options and numbers, come before the program that is run. */
const WRAPPERS = /^(sudo|env|timeout|time|nice|nohup|command|exec|if|then|while|do|[!{]|\w+=.*|-.*|[\d.]+[smh]?)$/s
const HAVE_SUBCOMMANDS = new Set(
  `git gh npm npx pnpm yarn bun deno cargo go pip pip3 uv poetry conda docker podman kubectl helm terraform aws gcloud
  az make just gradle gradlew mvn dotnet apt apt-get brew systemctl bundle rails composer swift`.split(/\s+/),
)
const TAKE_A_VALUE = /^(-[CcfnuwH]|--(prefix|cwd|dir|filter|git-dir|work-tree|namespace|context|profile|user))$/
const LOOP_REPEATS = 3

const unquoted = (word: string) => word.replace(/^(['"])(.*)\1$/s, '$2')

/** Splits a line into commands, each of which starts with its program. */
function commandsIn(line: string): string[][] {
  const commands: string[][] = [[]]
  for (const piece of line.replaceAll('\\\n', ' ').match(SHELL_PIECES) ?? []) {
    if (/^[;&|()\n]$/.test(piece)) commands.push([])
    else commands.at(-1)?.push(unquoted(piece))
  }
  return commands.flatMap((words) => {
    const start = words.findIndex((word, i) => !WRAPPERS.test(word) && !TAKE_A_VALUE.test(words[i - 1] ?? ''))
    if (start < 0) return []
    const [program = '', option = '', script] = words.slice(start)
    return SHELLS.test(nameOf(program)) && /^-\w*c$/.test(option) && script ? commandsIn(script) : [words.slice(start)]
  })
}

/** Gives "git push" for `cd app && git -C x push origin`. */
function programAndSubcommand(line: string): string | undefined {
  const commands = commandsIn(line)
  const [path, ...rest] = commands.find(([first = '']) => !PREPARATIONS.test(first)) ?? commands.at(-1) ?? []
  const program = nameOf(path ?? '')
  if (!/^[\w.+-]+$/.test(program)) return undefined
  const next = rest.find((word, i) => !/^[-+]/.test(word) && !TAKE_A_VALUE.test(rest[i - 1] ?? '')) ?? ''
  return HAVE_SUBCOMMANDS.has(program) && /^[a-z][\w:-]*$/i.test(next) ? `${program} ${next}` : program
}

function forTool(tool: string | null, line: string | null | undefined): Typed {
  const command = SHELL_TOOLS.test(tool ?? '') && line ? programAndSubcommand(line) : undefined
  return command ? { command } : { tool: tool ?? '*' }
}

/** Finds a text among the arguments without parsing them all, since long ones arrive cut short. */
function fieldIn(json: string, names: string): string | undefined {
  const found = new RegExp(`"(?:${names})"\\s*:\\s*("(?:[^"\\\\]|\\\\.)*")`).exec(json)?.[1]
  try {
    return found && JSON.parse(found)
  } catch {
    return undefined
  }
}

export function ruleForCall({ name, subject, arguments: { text } }: ToolCall, cwd?: string | null): RuleDraft {
  const typed = forTool(name, fieldIn(text, 'command|cmd') ?? subject)
  const patched = /\*\*\* (?:Add|Update|Delete) File: (.+?)(?:\\n|\n)/.exec(text)?.[1]
  const file = typed.command ? undefined : (fieldIn(text, 'file_path|notebook_path|path') ?? patched)
  // A pattern gives these characters a meaning, so each is replaced by one that matches any character.
  const path = file && (pathWithin(cwd, file) ?? file).replace(/[*[\]{},|]/g, '?')
  return { typed: { ...typed, path }, scope: 'project' }
}

export function ruleForLoop({ tool, subject }: Finding): RuleDraft {
  return { typed: { ...forTool(tool, subject), repeats: String(LOOP_REPEATS) }, scope: 'project' }
}
