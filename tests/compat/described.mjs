// Reads what a program says about itself in openapi.json and --help.

/** These commands work, but no --help lists them. */
const HIDDEN_COMMANDS = ['deliver']

/** Gives the `flags` and `subcommands` of every command, by names such as "workspace-inspector break add". */
export function commandsOf(sandbox, words = [], commands = new Map()) {
  const { status, stdout: help } = sandbox.run(...words, '--help')
  // For an unknown command, the program prints the help of its parent.
  if (status !== 0 || !help.includes(`${words.join(' ')} [OPTIONS]`)) return commands
  const options = [...help.matchAll(/^ {2}(?:(-[a-z]), +| {8})(--[a-z-]+)/gm)]
  const flags = options.flatMap((names) => names.slice(1).filter(Boolean))
  // Commands may stand under any number of headings.
  const sections = help.split(/^(?=\S)/m).filter((section) => !section.startsWith('POSITIONALS:'))
  const subcommands = sections.join('').match(/(?<=^ {2})[a-z][a-z-]*(?= {2}|$)/gm) ?? []
  commands.set(['workspace-inspector', ...words].join(' '), { flags, subcommands })
  for (const name of words.length > 0 ? subcommands : [...subcommands, ...HIDDEN_COMMANDS])
    commandsOf(sandbox, [...words, name], commands)
  return commands
}

const resolve = (document, node) =>
  node?.$ref
    ? node.$ref
        .split('/')
        .slice(1)
        .reduce((parent, key) => parent[key], document)
    : node

/**
 * Yields `[path of an object, name of its field]` for each field of a JSON schema, and `[path=, value]` for each value
 * of an enumeration. References are followed, so the names of components do not matter.
 */
export function* fieldsOfSchema(document, node, path, ancestors = []) {
  if (typeof node !== 'object' || ancestors.includes(node)) return
  const within = (child, childPath) => fieldsOfSchema(document, child, childPath, [...ancestors, node])
  if (node.$ref) yield* within(resolve(document, node), path)
  for (const part of [node.allOf, node.anyOf, node.oneOf].flat()) yield* within(part, path)
  for (const value of node.enum ?? [node.const]) if (typeof value === 'string') yield [`${path}=`, value]
  yield* within(node.items, `${path}[]`)
  yield* within(node.additionalProperties, `${path}.*`)
  for (const [name, child] of Object.entries(node.properties ?? {})) {
    yield [path, name]
    yield* within(child, `${path}.${name}`)
  }
}

/** Gives the schemas of the `query`, `body` and `answer` of every route, by names such as "GET /api/v1/usage". */
export function routesOf(document) {
  const jsonOf = (message) => resolve(document, resolve(document, message)?.content?.['application/json']?.schema)
  const routes = new Map()
  for (const [path, { parameters: shared = [], ...operations }] of Object.entries(document.paths)) {
    for (const [method, { parameters = [], requestBody, responses }] of Object.entries(operations)) {
      const inQuery = [...shared, ...parameters]
        .map((each) => resolve(document, each))
        .filter((each) => each.in === 'query')
      const query = { properties: Object.fromEntries(inQuery.map(({ name, schema }) => [name, schema])) }
      routes.set(`${method.toUpperCase()} ${path}`, {
        query,
        body: jsonOf(requestBody),
        answer: jsonOf(responses[200]),
      })
    }
  }
  return routes
}

/** All that the sandbox's program describes. */
export async function describe(sandbox) {
  const server = await sandbox.serve('--state-dir', sandbox.path('tmp/describing'))
  const document = await server.get('openapi.json')
  await server.stop()
  return { document, routes: routesOf(document), commands: commandsOf(sandbox) }
}
