// Reads and writes tar with zstd by hand, so that a test can make what no careful program would.
import { mkdtempSync, readFileSync } from 'node:fs'
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib'

const BLOCK = 512
export const CONTENT = 'planted'
export const [FILE, HARD_LINK, LINK, FIFO, FOLDER] = ['0', '1', '2', '6', '5']
const padded = (size) => Math.ceil(size / BLOCK) * BLOCK

/** Gives each member of an archive as `{ name, type, content }`. Names must be short. */
export function readMembers(file) {
  const tar = zstdDecompressSync(readFileSync(file))
  const members = []
  for (let at = 0; tar[at]; ) {
    const field = (start, length) => tar.toString('utf8', at + start, at + start + length).split('\0')[0]
    const size = Number.parseInt(field(124, 12), 8)
    members.push({ name: field(0, 100), type: field(156, 1), content: tar.subarray(at + BLOCK, at + BLOCK + size) })
    at += BLOCK + padded(size)
  }
  return members
}

function blocksOf({ name, type = FILE, content = '', target = '' }) {
  const bytes = Buffer.from(content)
  const blocks = Buffer.alloc(BLOCK + padded(bytes.length))
  const fields = { 0: name, 100: '0000644', 124: bytes.length.toString(8).padStart(11, '0'), 148: ' '.repeat(8) }
  for (const [at, text] of Object.entries({ ...fields, 156: type, 157: target, 257: 'ustar  ' }))
    blocks.write(text, Number(at))
  const sum = blocks.reduce((total, byte) => total + byte)
  blocks.write(`${sum.toString(8).padStart(6, '0')}\0`, 148)
  bytes.copy(blocks, BLOCK)
  return blocks
}

export function pack(members) {
  return zstdCompressSync(Buffer.concat([...members.map(blocksOf), Buffer.alloc(2 * BLOCK)]))
}

/** Gives the XXH128 of each text. Node has none, so they are taken from a backup of files with those texts. */
function checksums(sandbox, texts) {
  const home = mkdtempSync(sandbox.path('sums-'))
  const env = sandbox.env
  for (const [index, text] of texts.entries()) sandbox.write(`${home}/.claude/file-history/s/${index}`, text)
  sandbox.env = { ...env, HOME: home }
  sandbox.json('backup', 'all', '--output', `${home}/sums`)
  sandbox.env = env
  const { files } = JSON.parse(readMembers(`${home}/sums`).at(-2).content).sessions[0]
  return texts.map((_, index) => files.find(({ path }) => path.endsWith(`/s/${index}`)).xxh128)
}

/**
 * Gives archives whose manifests and checksums are right, so that only what they hold can be wrong.
 * Each of `plans` is `{ members, format, ...entry }`. Every file holds `CONTENT`.
 */
export function craftArchives(sandbox, plans) {
  const [sum] = checksums(sandbox, [CONTENT])
  const manifestEntry = ({ name, type = FILE }) =>
    type === FOLDER ? { path: `${name}/`, size: 0, xxh128: '' } : { path: name, size: CONTENT.length, xxh128: sum }
  const manifests = plans.map(({ members = [], format = 1, ...entry }) => {
    const usual = { agent: 'claude', home: '/home/a', id: 's', title: '', subagentIds: [], records: [] }
    return JSON.stringify({
      format,
      createdAt: 0,
      sessions: [{ ...usual, files: members.map(manifestEntry), ...entry }],
    })
  })
  return checksums(sandbox, manifests).map((checksum, index) =>
    pack([
      ...(plans[index].members ?? []).map((member) => (member.type ? member : { ...member, content: CONTENT })),
      { name: 'manifest.json', content: manifests[index] },
      { name: 'manifest.json.xxh128', content: `${checksum}  manifest.json\n` },
    ]),
  )
}
