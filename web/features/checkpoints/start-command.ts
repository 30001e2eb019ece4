// Builds the command line that starts another agent with a hand-off that the person has edited.

import type { HandOff } from '../../api/types.ts'

export type Start = HandOff['starts'][number]

/** Linux passes no longer argument to a program. */
const MAX_ARGUMENT_BYTES = 128 * 1024 - 2

export const fitsInCommand = (text: string) => new TextEncoder().encode(text).length <= MAX_ARGUMENT_BYTES

const quoted = (word: string) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)

/** Returns a line for a POSIX shell. */
export function commandWithText(start: Start, folder: string | null, text: string): string {
  // A terminal would act on a pasted control character, even between quotes.
  const printable = text.replace(/(?![\n\t])\p{Cc}/gu, '')
  // A leading space keeps the agent from reading the text as an option or a subcommand.
  const prompt = /^(-|\S*$)/.test(printable) ? ` ${printable}` : printable
  // The server's own command has no `cd` if the folder is gone.
  const prefix = folder && start.command.startsWith('cd ') ? `cd ${quoted(folder)} && ` : ''
  return `${prefix}${quoted(start.program)} ${quoted(prompt)}`
}
