// Provides short ways to say what a report should hold.
import assert from 'node:assert/strict'

export function tokens({ input = 0, cacheRead = 0, cacheWrite = 0, output = 0 }) {
  return { uncachedInputTokens: input, cacheReadTokens: cacheRead, cacheWriteTokens: cacheWrite, outputTokens: output }
}

export function assertDollars(actual, expected) {
  assert.ok(typeof actual === 'number' && Math.abs(actual - expected) < 1e-9, `$${actual} is not $${expected}`)
}

/** Gives the prompts in the result of `show`. */
export const promptsOf = ({ outline }) => outline.entries.map(({ summary }) => summary)
