// Fails if a folder of server/ includes from a floor above its own. docs/architecture.md gives the floors.
import { globSync, readFileSync } from 'node:fs'

const FLOORS = [
  ['base', 'session'],
  ['agents', 'config'],
  ['history'],
  ['workspace', 'housekeeping', 'checkpoints', 'breakpoints'],
  ['api'],
  ['http'],
  ['cli'],
]

const floorOf = (folder = '') => FLOORS.findIndex((folders) => folders.includes(folder))

for (const file of globSync('server/*/**/*.{h,cpp}')) {
  const floor = floorOf(file.split('/')[1])
  for (const [include, folder] of readFileSync(file, 'utf8').matchAll(/#include "(\w+)\/.*"/g)) {
    if (floor >= 0 && floorOf(folder) <= floor) continue
    console.error(`${file}: ${include} ${floor < 0 ? 'is in a folder that has no floor' : 'reaches up'}`)
    process.exitCode = 1
  }
}
