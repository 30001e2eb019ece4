import { execFileSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { query } from '../support/http.mjs'
import { bareClient, medianTimes } from './timing.mjs'

const ROUNDS = 21

export async function measureListings(sandbox) {
  const folderOf = (count) => {
    const folder = sandbox.folder(`workspace/${count}`)
    for (let n = 0; n < count; n++) writeFileSync(join(folder, `file-${n}.txt`), '')
    return folder
  }
  const [small, large] = [folderOf(1000), folderOf(100_000)]
  const client = await bareClient((await sandbox.serve('--root', sandbox.workspace)).port)
  const list = (path) => () => client.get(`files${query({ path })}`)
  const run =
    (program, ...args) =>
    () =>
      execFileSync(program, args, { env: { ...sandbox.env, LC_ALL: 'C' }, stdio: 'ignore' })

  // ls sorts fastest in the C locale. `true` shows what it costs to start a process from here, which is not to be held against ls.
  const tasks = [list(small), run('ls', '-la', small), list(large), run('ls', large), run('true')]
  const [ourSmall, lsSmall, ourLarge, lsLarge, starting] = await medianTimes(ROUNDS, tasks)
  client.close()
  return [
    ['listing 1,000 files', ourSmall, 'ls -la', lsSmall - starting, 'ms', 1],
    ['first page of 100,000 files', ourLarge, 'ls', lsLarge - starting, 'ms', 1],
  ]
}
