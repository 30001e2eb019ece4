// Finds where two transcripts differ, apart from the values that differ between any two runs.
import { parseJson } from './client.mjs'

const MINUTE = 60_000
/** These headers follow from the body or from the clock. */
const IGNORED_HEADERS = ['content-length', 'date']

const RANDOM_VALUES = [
  [/(127\.0\.0\.1:|"port":)\d+/g, '$1"PORT"'],
  [/("pid":)\d+/g, '$1"PID"'],
  // The index's size on disk depends on the order in which its threads write.
  [/("state":\{"folder":"[^"]*","bytes":)\d+/g, '$1"SIZE"'],
  [/^( {2}state .*)\(.*\)$/gm, '$1(SIZE)'],
  // A plan is a digest of paths, and those in the trash and in the sample are random.
  [/("(?:revision|epoch|plan|token)":)"[0-9a-f]+"/g, '$1"RANDOM"'],
  [/^[0-9a-f]{64}\n$/g, 'TOKEN'],
  [/(workspace-inspector-|trash\/\d+-)[0-9a-f]{8,}/g, '$1RANDOM'],
]

/**
 * Gives a function that hides a text's random values, and the path of `program`. The programs' clock is fixed, so
 * the only times to hide are those that the file system has stamped since `startedAt`.
 */
export function masker(program, startedAt) {
  const isDuringRun = (time) => time > startedAt - MINUTE && time <= Date.now()
  return (text) =>
    RANDOM_VALUES.reduce((masked, [pattern, mask]) => masked.replace(pattern, mask), text)
      .replaceAll(program, 'PROGRAM')
      .replace(/\b\d{13}\b/g, (time) => (isDuringRun(Number(time)) ? '0' : time))
      .replace(/\d{4}-\d\d-\d\d \d\d:\d\d(:\d\d)?/g, (time) => (isDuringRun(Date.parse(`${time}Z`)) ? 'NOW' : time))
}

/** The masked steps of a transcript, by their labels. A label that repeats gets a number. */
export function stepsByLabel(transcript, mask) {
  const masked = (value) => {
    if (typeof value === 'string') return mask(value)
    if (typeof value !== 'object' || !value) return value
    const kept = Object.entries(value).filter(([name]) => !IGNORED_HEADERS.includes(name))
    return Object.fromEntries(kept.map(([name, child]) => [mask(name), masked(child)]))
  }
  const steps = new Map()
  for (const [label, repeats] of Map.groupBy(transcript, (step) => mask(step.label))) {
    for (const [index, { subject, result }] of repeats.entries())
      steps.set(index === 0 ? label : `${label} (#${index + 1})`, { subject, result: masked(result) })
  }
  return steps
}

/** Shows two texts from a little before the first character in which they differ. */
function excerpts(before, after) {
  let at = 0
  while (before[at] === after[at]) at++
  return [before, after].map((text) => JSON.stringify(text.slice(Math.max(0, at - 60), at + 160)))
}

/** Yields `{ path, before, after }` for each differing part of two values. Texts that hold JSON are looked into. */
function* differingParts(before, after, path) {
  if (before === after) return
  const isObject = (value) => typeof value === 'object' && value !== null
  if (isObject(before) && isObject(after) && Array.isArray(before) === Array.isArray(after)) {
    for (const key of new Set([...Object.keys(before), ...Object.keys(after)]))
      yield* differingParts(before[key], after[key], Array.isArray(before) ? `${path}[]` : `${path}.${key}`)
  } else if (typeof before === 'string' && typeof after === 'string') {
    const parsed = [before, after].map(parseJson)
    const inside = parsed.every(isObject) ? [...differingParts(...parsed, path)] : []
    const [old, changed] = excerpts(before, after)
    yield* inside.length > 0 ? inside : [{ path, before: old, after: changed }]
  } else {
    const show = (value) => JSON.stringify(value)?.slice(0, 220) ?? '(absent)'
    yield { path, before: show(before), after: show(after) }
  }
}

/** Yields `{ subject, label, path, before, after }` for each difference between two results of `stepsByLabel`. */
export function* differencesBetween(before, after) {
  for (const label of new Set([...before.keys(), ...after.keys()])) {
    const [old, changed] = [before.get(label), after.get(label)]
    const { subject } = old ?? changed
    const parts = [...differingParts(old?.result, changed?.result, '')]
    // Once the status differs, the rest of the answer differs in every field.
    if (parts.some(({ path }) => path === '.status' || path === '.exit')) {
      const summary = ({ result: { status, exit, body, stdout, stderr } }) =>
        `${status ?? exit} ${JSON.stringify((body ?? stderr + stdout).slice(0, 200))}`
      yield { subject, label, path: '.status', before: summary(old), after: summary(changed) }
    } else for (const each of parts) yield { subject, label, ...each }
  }
}
