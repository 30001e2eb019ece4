// Usage: node mock-model.mjs PORT
// A scripted stand-in for DeepSeek's streaming chat endpoint, on 127.0.0.1 only.
//
// POST /script {"prompt": "exact user text", "steps": [STEP, ...]}
//   Each model request made for that prompt consumes one STEP. All fields are optional:
//   reasoning, text   streamed in small pieces
//   tools             [[name, arguments], ...]; a string is sent as is, so it may be bad JSON
//   delayMs           pause between pieces
//   status            answer with this HTTP error instead
//   cutAfter          drop the connection after this many pieces
//   finish            finish reason, for example "length"
//   usage             false sends no usage
// GET /last-input
//   The text of the last message in the latest request that offered tools.
// Prompts without a script get a short fixed answer. Tokens are UTF-8 bytes / 3.5, and the
// prefix shared with the session's previous request to that model counts as cached in blocks of 64.
import { createServer } from 'node:http'
import { json } from 'node:stream/consumers'
import { setTimeout as sleep } from 'node:timers/promises'

const scripts = new Map()
const previousRequest = new Map()
let callCount = 0
let lastInput = ''

const tokens = (text) => Math.ceil(Buffer.byteLength(text) / 3.5)
const sum = (parts) => parts.reduce((total, part) => total + tokens(part), 0)
const pieces = (text = '') => text.match(/.{1,6}/gsu) ?? []
const textOf = ({ content }) =>
  Array.isArray(content) ? content.map((part) => part.text ?? '').join('') : (content ?? '')

function chooseStep(body, headers) {
  if (headers['x-deepseek-harness-compact']) {
    return { text: `Summary: ${body.messages.length} earlier messages covered routine project work.` }
  }
  if (!body.tools?.length) {
    // DSH asks for the session title without tools
    const quoted = textOf(body.messages.at(-1)).match(/"text":"((?:[^"\\]){1,24})/u)
    return { text: quoted?.[1].trim() || 'Untitled' }
  }
  for (const message of body.messages.toReversed()) {
    if (message.role !== 'user') continue
    const steps = scripts.get(textOf(message))
    if (!steps) continue
    const step = steps.shift()
    if (steps.length === 0) scripts.delete(textOf(message))
    return step
  }
  return { reasoning: 'No script matches, so a short answer will do.', text: 'Noted.' }
}

function usageOf(body, cacheKey, step, output) {
  const parts = [body.tools ?? [], ...body.messages].map((part) => JSON.stringify(part))
  const before = previousRequest.get(cacheKey) ?? []
  if (body.tools?.length) previousRequest.set(cacheKey, parts)
  const firstChange = parts.findIndex((part, i) => part !== before[i])
  const cached = Math.floor(sum(firstChange < 0 ? parts : parts.slice(0, firstChange)) / 64) * 64
  const prompt = sum(parts)
  return {
    prompt_tokens: prompt,
    completion_tokens: tokens(output),
    total_tokens: prompt + tokens(output),
    prompt_cache_hit_tokens: cached,
    prompt_cache_miss_tokens: prompt - cached,
    completion_tokens_details: { reasoning_tokens: tokens(step.reasoning ?? '') },
  }
}

async function complete(body, headers, res) {
  if (body.tools?.length) lastInput = textOf(body.messages.at(-1))
  const step = chooseStep(body, headers)
  if (step.status) {
    res.writeHead(step.status, { 'content-type': 'application/json' })
    return res.end(JSON.stringify({ error: { message: step.text ?? 'scripted failure' } }))
  }
  const deltas = [
    ...pieces(step.reasoning).map((reasoning_content) => ({ reasoning_content })),
    ...pieces(step.text).map((content) => ({ content })),
  ]
  let output = (step.reasoning ?? '') + (step.text ?? '')
  for (const [index, [name, args]] of (step.tools ?? []).entries()) {
    const raw = typeof args === 'string' ? args : JSON.stringify(args)
    const id = `call_${Date.now().toString(36)}_${++callCount}`
    deltas.push({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] })
    for (const piece of pieces(raw)) deltas.push({ tool_calls: [{ index, function: { arguments: piece } }] })
    output += name + raw
  }

  const send = (data) => res.write(`data: ${JSON.stringify(data)}\n\n`)
  res.writeHead(200, { 'content-type': 'text/event-stream' })
  for (const [i, delta] of deltas.entries()) {
    if (res.destroyed) return
    if (i === step.cutAfter) return res.socket.end()
    send({ choices: [{ index: 0, delta }] })
    if (step.delayMs) await sleep(step.delayMs)
  }
  const finish_reason = step.finish ?? (step.tools?.length ? 'tool_calls' : 'stop')
  const usage = usageOf(body, `${headers['x-deepseek-harness-session-id']} ${body.model}`, step, output)
  send({ choices: [{ index: 0, delta: {}, finish_reason }], ...(step.usage !== false && { usage }) })
  res.end('data: [DONE]\n\n')
}

createServer(async (req, res) => {
  try {
    if (req.url === '/chat/completions') return await complete(await json(req), req.headers, res)
    if (req.url === '/last-input') return res.end(lastInput)
    if (req.url !== '/script') return res.writeHead(404).end()
    const { prompt, steps } = await json(req)
    if (!steps?.length) throw new Error('steps must be a non-empty array')
    scripts.set(prompt, steps)
    res.writeHead(204).end()
  } catch (error) {
    if (!res.headersSent) res.writeHead(400)
    res.end(String(error))
  }
}).listen(Number(process.argv[2]), '127.0.0.1')
