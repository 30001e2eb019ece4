import { appendFileSync, cpSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { zstdDecompressSync } from 'node:zlib'
import { zstdFrame } from '../../sample/dsh-log.ts'

/** Generates 773 turns that each reason, read a file and answer, with a compaction every 70 turns. */
export function generateLog(sandbox) {
  const log = sandbox.log('generated')
  for (let n = 1; n <= 773; n++) {
    const prose = Array.from({ length: 40 }, (_, i) => `Item ${n * 31 + i} maps to ${(n * 7919 + i * i) % 9973}.`).join(
      ' ',
    )
    log.turn(`Question ${n}: what changed in the notes?`, [
      { reasoning: prose, tools: [['read', { file_path: 'notes.txt' }, prose.repeat(3)]] },
      { text: `Answer ${n}. ${prose}` },
    ])
    if (n % 70 === 0) log.compact(prose, 4)
  }
  return sandbox.write('session.jsonl.zstd', log.take())
}

/** Splits a log into batches of lines, one for each zstd frame. */
function* batchesOf(file) {
  const bytes = readFileSync(file)
  if (!file.endsWith('.zstd')) return yield* String(bytes).split(/(?<=\n)/)
  for (let offset = 0; offset < bytes.length; ) {
    const { buffer, engine } = zstdDecompressSync(bytes.subarray(offset), { info: true })
    offset += engine.bytesWritten
    yield String(buffer)
  }
}

/** Saves the session "long" in the sandbox: the log's events `times` over, with each round numbered on. */
export function lengthen(sandbox, source, times) {
  const [header, ...batches] = [...batchesOf(source)].map((batch) => batch.split('\n').filter(Boolean).map(JSON.parse))
  batches.unshift(header.splice(1))
  const last = batches.flat().at(-1)
  const span = last.seq === undefined ? last.seq0 + (last.data.texts ?? last.data.args).length : last.seq + 1

  const frame = (rows, shift = 0) => {
    const renumber = (key, value) => {
      if (typeof value === 'number' && /^(seq0?|start(Seq)?|end(Seq)?)$/.test(key)) return value + shift
      return value
    }
    return zstdFrame(rows.map((row) => `${JSON.stringify(row, renumber)}\n`).join(''))
  }
  const file = sandbox.write(join(sandbox.dshHome, 'sessions/--long--/long/session.jsonl.zstd'))
  appendFileSync(file, frame([{ ...header[0], id: 'long' }]))
  for (let round = 0; round < times; round++) {
    appendFileSync(file, Buffer.concat(batches.filter((rows) => rows.length).map((rows) => frame(rows, round * span))))
  }

  let seq = times * span
  const appendTitle = (title) =>
    appendFileSync(file, frame([{ type: 'session/title', seq: seq++, time: Date.now(), data: { title } }]))
  return { id: 'long', file, appendTitle }
}

/** Puts a copy of `log` among the sandbox's DSH sessions. */
export function copyIntoHistory(sandbox, log) {
  cpSync(log, join(sandbox.dshHome, 'sessions/--copy--/copy', basename(log).replace(/^.*?\./, 'session.')))
}
