// Adds a program's interface to the record of what has been released. scripts/record-interface runs this.
import { interfaceOf, RECORD, readRecord, writeRecord } from './interface.mjs'

const before = readRecord()
const current = await interfaceOf(process.argv[2])
writeRecord({ described: before.described.union(current.described), seen: before.seen.union(current.seen) })
const added = current.described.union(current.seen).difference(before.described.union(before.seen))
console.log(`Added ${added.size} names to ${RECORD}`)
