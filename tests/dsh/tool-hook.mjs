// A tool call put to the rules as the plugin puts it, for tests that need a hold and not DSH.
import { spawn } from 'node:child_process'
import { json } from 'node:stream/consumers'
import { binary } from '../support/process.mjs'

/** Resolves to the hook's answer. A hook that is left holding goes when this process does. */
export function startToolHook(sandbox, session_id, tool_name, tool_input) {
  const hook = spawn(binary, ['hook', '--agent=dsh'], { cwd: sandbox.cwd, env: sandbox.env })
  const call = { hook_event_name: 'PreToolUse', session_id, cwd: sandbox.workspace, tool_name, tool_input }
  hook.stdin.end(JSON.stringify(call))
  return json(hook.stdout)
}
