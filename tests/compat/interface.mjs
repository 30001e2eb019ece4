// Lists the parts of a program's interface, and reads and writes the record of those that have been released.
// A part is a line such as "GET /api/v1/usage | query | by" or "workspace-inspector gate | flags | --task".
import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { repository } from '../support/process.mjs'
import { changeGeneratedHome } from './changing.mjs'
import { Client } from './client.mjs'
import { describe, fieldsOfSchema } from './described.mjs'
import { generatedHome } from './homes.mjs'
import { sendWrongRequests, useCommonFlags, useEveryQueryParameter, useEverySetting } from './inputs.mjs'
import { readGeneratedHome, readSample } from './reading.mjs'

export const RECORD = join(repository, 'tests/api/released-interface.txt')

const HEADER = `# The interface of every release so far, which released-interface.test.mjs holds the program to.
# "scripts/record-interface" adds the current build's to it. Never remove a name.
# A line is "route or command | place | names". A place that ends in "=" lists values.
# "Described" means in openapi.json, --help or config.schema.json. "Seen" means accepted or given by the running program.`

const SECTIONS = {
  '[Described and seen]': { described: true, seen: true },
  '[Only described]': { described: true, seen: false },
  '[Only seen]': { described: false, seen: true },
}

/** The keys of these settings are the user's names for models. */
const KEYED_BY_MODEL = /(keys|settings)\.(prices|contextWindows)$/

/** These commands print a route's answer, so only their top fields are listed. The route has the nested ones. */
const PRINTS_A_ROUTE =
  /^workspace-inspector (export|search|usage|doctor|storage|clean|(sessions|trash|break) \w+|checkpoint (save|status)|\w+ list)$/

const part = (...columns) => columns.join(' | ')

function* fieldsOfValue(value, path) {
  if (Array.isArray(value)) for (const item of value) yield* fieldsOfValue(item, `${path}[]`)
  else if (typeof value === 'object' && value) {
    for (const [name, child] of Object.entries(value)) {
      const isModel = KEYED_BY_MODEL.test(path)
      if (!isModel) yield [path, name]
      yield* fieldsOfValue(child, `${path}.${isModel ? '*' : name}`)
    }
  }
}

function* describedParts({ document, routes, commands }, configSchema) {
  for (const [route, schemas] of routes) {
    yield part('routes', ...route.split(' ').reverse())
    for (const [place, schema] of Object.entries(schemas))
      for (const field of fieldsOfSchema(document, schema, place)) yield part(route, ...field)
  }
  for (const [command, { flags, subcommands }] of commands) {
    for (const name of subcommands) yield part(command, 'commands', name)
    for (const flag of flags) if (!['-h', '--help'].includes(flag)) yield part(command, 'flags', flag)
  }
  for (const field of fieldsOfSchema(configSchema, configSchema, 'keys')) yield part('config', ...field)
}

function* seenParts(transcript) {
  for (const { subject, succeeded, json, sent = {} } of transcript) {
    const words = subject.split(' ')
    if (succeeded && words[1]?.startsWith('/')) yield part('routes', ...words.toReversed())
    if (succeeded && words[0] === 'workspace-inspector')
      for (let n = 1; n < words.length; n++) yield part(words.slice(0, n).join(' '), 'commands', words[n])
    for (const [command, flag] of sent.flags ?? []) yield part(command, 'flags', flag)
    for (const name of sent.query ?? []) yield part(subject, 'query', name)
    for (const field of fieldsOfValue(sent.body, 'body')) yield part(subject, ...field)
    for (const field of fieldsOfValue(sent.config, 'keys')) yield part('config', ...field)
    const { error, ...answer } = json ?? {}
    if (error?.code) yield part('errors', 'code=', error.code)
    for (const field of fieldsOfValue(error, 'error')) yield part('errors', ...field)
    for (const [path, name] of fieldsOfValue(answer, 'answer'))
      if (path === 'answer' || !PRINTS_A_ROUTE.test(subject)) yield part(subject, path, name)
  }
}

/** Runs `program` through the scenarios, and gives the sets of parts that it has `described` and that were `seen`. */
export async function interfaceOf(program) {
  const sandbox = Object.assign(generatedHome(Date.now()), { program })
  try {
    const description = await describe(sandbox)
    const client = new Client(sandbox, description.commands)
    await client.run('--version')
    const scenarios = [readGeneratedHome, readSample, useEverySetting, changeGeneratedHome, useEveryQueryParameter]
    for (const scenario of [...scenarios, useCommonFlags, sendWrongRequests]) await scenario(client, description.routes)
    const configSchema = JSON.parse(readFileSync(join(repository, 'config/config.schema.json'), 'utf8'))
    return {
      described: new Set(describedParts(description, configSchema)),
      seen: new Set(seenParts(client.transcript)),
    }
  } finally {
    await sandbox.remove()
  }
}

/** Gives the record in the form that `interfaceOf` gives a program's interface. */
export function readRecord() {
  const record = { described: new Set(), seen: new Set() }
  let section
  for (const line of readFileSync(RECORD, 'utf8').split('\n')) {
    section = SECTIONS[line] ?? section
    if (!/^[^#[]/.test(line)) continue
    const [subject, place, names] = line.split(' | ')
    for (const name of names.split(' '))
      for (const kind of ['described', 'seen']) if (section[kind]) record[kind].add(part(subject, place, name))
  }
  return record
}

/** Joins the parts that differ only in their names into sorted lines. */
export function linesOf(parts) {
  const places = Map.groupBy([...parts].sort(), (each) => each.slice(0, each.lastIndexOf(' | ')))
  return [...places].map(([place, group]) => part(place, group.map((each) => each.split(' | ')[2]).join(' '))).sort()
}

export function writeRecord({ described, seen }) {
  const sections = Object.entries(SECTIONS).map(([heading, wanted]) => {
    const belongs = (each) => described.has(each) === wanted.described && seen.has(each) === wanted.seen
    return [heading, ...linesOf([...described.union(seen)].filter(belongs))].join('\n')
  })
  writeFileSync(RECORD, `${[HEADER, ...sections].join('\n\n')}\n`)
}
