// Stands in for Anthropic's and OpenAI's streaming endpoints: it makes each call in turn, then says "Done."
// A call is a shell command, or `{ name, input }` for another tool. `{ status }` is an error in place of a call.
// For Codex, `{ name, namespace, arguments }` calls a function such as an MCP server's.
import { once } from 'node:events'
import { createServer } from 'node:http'
import { text } from 'node:stream/consumers'

function messagesEvents(id, model, command) {
  const [block, delta] = command
    ? [
        { type: 'tool_use', id: `toolu_${id}`, name: command.name ?? 'Bash', input: {} },
        { type: 'input_json_delta', partial_json: JSON.stringify(command.input ?? { command }) },
      ]
    : [
        { type: 'text', text: '' },
        { type: 'text_delta', text: 'Done.' },
      ]
  const usage = { input_tokens: 1000, output_tokens: 1 }
  return [
    { type: 'message_start', message: { id: `msg_${id}`, role: 'assistant', model, content: [], usage } },
    { type: 'content_block_start', index: 0, content_block: block },
    { type: 'content_block_delta', index: 0, delta },
    { type: 'content_block_stop', index: 0 },
    { type: 'message_delta', delta: { stop_reason: command ? 'tool_use' : 'end_turn' }, usage: { output_tokens: 50 } },
    { type: 'message_stop' },
  ]
}

function responsesEvents(id, _model, command) {
  const call = command?.name
    ? { type: command.arguments ? 'function_call' : 'custom_tool_call', ...command }
    : { type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd: command }) }
  const item = command
    ? { ...call, call_id: `call_${id}` }
    : { type: 'message', id: `msg_${id}`, role: 'assistant', content: [{ type: 'output_text', text: 'Done.' }] }
  const usage = { input_tokens: 1000, output_tokens: 50, total_tokens: 1050 }
  return [
    { type: 'response.created', response: { id: `resp_${id}` } },
    { type: 'response.output_item.done', item },
    { type: 'response.completed', response: { id: `resp_${id}`, usage } },
  ]
}

const ENDPOINTS = { '/v1/messages': messagesEvents, '/v1/responses': responsesEvents }

/** `heard` gains the body of each request that offers tools. */
export async function scriptedModel(t, commands) {
  const heard = []
  const server = createServer(async (request, response) => {
    const body = await text(request)
    const eventsFor = request.method === 'POST' && ENDPOINTS[request.url.split('?')[0]]
    if (!eventsFor) return response.writeHead(404).end()
    const { model, tools } = JSON.parse(body)
    const command = tools?.length ? commands[heard.push(body) - 1] : undefined
    if (command?.status) return response.writeHead(command.status, { 'x-should-retry': 'false' }).end('{}')
    response.writeHead(200, { 'content-type': 'text/event-stream' })
    for (const event of eventsFor(crypto.randomUUID(), model, command))
      response.write(`event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`)
    response.end()
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  t.after(() => server.close())
  return { url: `http://127.0.0.1:${server.address().port}`, heard }
}
