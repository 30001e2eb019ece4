// The real Claude Code, Codex and DSH ask through `mcp`, set up as the manual says, and go on through `resume`.
import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { test } from 'node:test'
import { Dsh } from '../dsh/dsh.mjs'
import { binary, repository } from '../support/process.mjs'
import { Sandbox } from '../support/sandbox.mjs'
import { AGENTS, startAgent } from './agents.mjs'
import { scriptedModel } from './scripted-model.mjs'

const manual = readFileSync(join(repository, 'docs/mcp.md'), 'utf8')

function sandboxWithHistory(t) {
  const sandbox = Sandbox.for(t)
  sandbox.env.PATH = [dirname(binary), dirname(process.execPath), process.env.AGENT_PROGRAMS, sandbox.env.PATH].join(
    ':',
  )
  sandbox.save(sandbox.claudeLog('ours').turn('The otter lives in the pool'))
  sandbox.save(sandbox.claudeLog('theirs', { cwd: sandbox.folder('other') }).turn('The otter lives elsewhere'))
  return sandbox
}

const CALLS = {
  claude: (tool, input) => ({ name: `mcp__inspector__${tool}`, input }),
  codex: (name, input) => ({ name, namespace: 'mcp__inspector', arguments: JSON.stringify(input) }),
}

for (const [name, agent] of Object.entries(AGENTS)) {
  test(`${name} searches its project, learns its own context, and is resumed`, async (t) => {
    const sandbox = sandboxWithHistory(t)
    const [setUp] = manual.match(new RegExp(`^${name} mcp add .*`, 'm'))
    execFileSync('sh', ['-c', setUp], { cwd: sandbox.workspace, env: { ...sandbox.env, ...agent.env('') } })
    const { url, heard } = await scriptedModel(t, [
      CALLS[name]('search', { query: 'otter' }),
      CALLS[name]('status', {}),
    ])
    await startAgent(t, sandbox, name, url, [
      ...agent.words(url),
      ...(name === 'claude' ? ['mcp__inspector'] : []),
    ]).finished()
    const { id } = sandbox.json('sessions', 'list').sessions.find((each) => !['ours', 'theirs'].includes(each.id))
    assert.match(heard.at(-1), /1 hit in .*lives in the pool/)
    assert.doesNotMatch(heard.at(-1), /lives elsewhere/)
    assert.match(heard.at(-1), new RegExp(`Session ${id} \\(${name}\\)`))

    // The command itself would open the terminal UI, so its words go to the agent's mode without one.
    const [, ...resume] = sandbox.json('resume', id).words
    const [first, , ...options] = agent.words(url)
    const words = name === 'claude' ? [...resume, first, 'Go on', ...options] : [first, ...options, ...resume, 'Go on']
    await startAgent(t, sandbox, name, url, words).finished()
    assert.deepEqual(
      sandbox.show(id).outline.entries.map(({ summary }) => summary),
      ['Make the files', 'Go on'],
    )
  })
}

test('DSH’s one server answers each session about its own workspace', async (t) => {
  const dsh = new Dsh(sandboxWithHistory({ after() {} }))
  const { sandbox } = dsh
  t.after(() => dsh.stop().then(() => sandbox.remove()))
  dsh.path = sandbox.env.PATH
  dsh.morePatches = /```yaml\n(.*?)```/s.exec(manual)[1]
  await dsh.start()
  for (const [folder, text] of [
    [sandbox.workspace, 'lives in the pool'],
    [sandbox.path('other'), 'lives elsewhere'],
  ]) {
    const id = await dsh.newSession(folder)
    await dsh.turn(id, `Search ${id}`, [{ tools: [['mcp__inspector__search', { query: 'otter' }]] }, { text: 'Seen.' }])
    assert.match(await dsh.lastModelInput(), new RegExp(`^1 hit in .*${text}`, 's'))
    await dsh.turn(id, `Status ${id}`, [{ tools: [['mcp__inspector__status', {}]] }, { text: 'Seen.' }])
    assert.match(await dsh.lastModelInput(), new RegExp(`^Session ${id} \\(dsh\\): .*Context: ≈`, 's'))
  }
})
