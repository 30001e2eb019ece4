// Talks to `mcp` through the official SDK's client.
import assert from 'node:assert/strict'
import { Client } from '@modelcontextprotocol/sdk/client/index.js'
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js'

/** `ask` gives a tool's answer, and `refusal` its error. */
export async function connectMcp(t, sandbox, { cwd = sandbox.workspace, flags = [], name = 'tests' } = {}) {
  const client = new Client({ name, version: '1' })
  await client.connect(
    new StdioClientTransport({ command: sandbox.program, args: ['mcp', ...flags], cwd, env: sandbox.env }),
  )
  t.after(() => client.close())
  const call =
    (isError) =>
    async (tool, args = {}, _meta = undefined) => {
      const result = await client.callTool({ name: tool, arguments: args, _meta })
      assert.equal(result.isError, isError, result.content[0].text)
      return result.content[0].text
    }
  return { client, ask: call(false), refusal: call(true) }
}
