// Calls the hook as the plugin does, for tests that need a paused call but no DSH.
import { spawn } from 'node:child_process'
import { json } from 'node:stream/consumers'
import { binary } from '../support/process.mjs'

/** Resolves to the hook's answer. A hook that is still paused exits when this process does. */
export function startToolHook(sandbox, session_id, tool_name, tool_input) {
  const hook = spawn(binary, ['hook', '--agent=dsh'], { cwd: sandbox.cwd, env: sandbox.env })
  const call = { hook_event_name: 'PreToolUse', session_id, cwd: sandbox.workspace, tool_name, tool_input }
  hook.stdin.end(JSON.stringify(call))
  return json(hook.stdout)
}
