import { rmSync } from 'node:fs'
import { join } from 'node:path'
import { binary } from '../support/process.mjs'
import { medianTimes, runnerIn } from './timing.mjs'

/** Measures a first checkpoint save, which has only the log to go by. */
export async function measureCheckpoint(sandbox, log) {
  const run = runnerIn(sandbox)
  const [replay, save] = await medianTimes(11, [
    () => run(binary, ['show', log, '--json'], { stdio: ['ignore', 'ignore', 'pipe'] }),
    () => {
      run(binary, ['checkpoint', 'save', log, '--workspace', sandbox.workspace])
      rmSync(join(sandbox.workspace, '_project_specs'), { recursive: true })
    },
  ])
  return [['checkpoint save', save, 'a full replay', replay, 'ms', 2]]
}
