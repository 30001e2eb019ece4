/**
 * Matches ECMA-48's escape sequences: a title or a link up to its terminator, a control sequence such as a colour, or a
 * short escape. The text may have been cut in the middle of one.
 */
// biome-ignore lint/suspicious/noControlCharactersInRegex: The sequences are made of control characters.
const ESCAPE_SEQUENCE = /\x1b(?:\][^\x07\x1b\n]*\x07?|(?:\[[0-?]*)?[ -/]*[0-~]?)/g

/** Removes every code but those that set a colour or a style. */
export const withOnlyColourCodes = (text: string) =>
  text.replace(ESCAPE_SEQUENCE, (code) => (/^.\[[\d;]*m$/.test(code) ? code : ''))

/** Removes the codes that a terminal would obey and not print. */
export const withoutTerminalCodes = (text: string) => text.replace(ESCAPE_SEQUENCE, '')
