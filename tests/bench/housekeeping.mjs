import assert from 'node:assert/strict'
import { rmSync } from 'node:fs'
import { binary } from '../support/process.mjs'
import { median, medianTimes, runnerIn } from './timing.mjs'

/** Measures housekeeping over the history that the sandbox already holds, which has `fileCount` files. */
export async function measureHousekeeping(sandbox, fileCount) {
  const run = runnerIn(sandbox)
  const storage = () => run(binary, ['storage', '--json'])
  assert.equal(JSON.parse(storage().stdout).fileCount, fileCount)
  const [du, measuring] = await medianTimes(21, [() => run('du', ['-s', sandbox.claudeHome]), storage])

  const output = sandbox.path('backup.tar.zst')
  const peaks = []
  const backUp = () => {
    const { stdout, stderr } = run(process.env.GNU_TIME, ['-f', '%M', binary, 'backup', 'all', '-o', output, '--json'])
    assert.equal(JSON.parse(stdout).fileCount, fileCount)
    peaks.push(Number(stderr) / 1024)
    rmSync(output)
  }
  const tar = () => {
    run('sh', ['-c', 'tar -cf - -C "$1" . | "$2" -q -o "$3"', 'sh', sandbox.claudeHome, process.env.ZSTD, output])
    rmSync(output)
  }
  const [piping, backingUp] = await medianTimes(5, [tar, backUp])

  return [
    ['storage', measuring, 'du -s', du, 'ms', 2],
    ['backup all', backingUp, 'tar | zstd', piping, 'ms', 1.5],
    ['  its peak memory', median(peaks), 'limit', 100, 'MB', 1],
  ]
}
