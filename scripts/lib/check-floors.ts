// Fails if a folder of server/ includes from a floor above its own, or goes round base/ to the system.
// docs/architecture.md gives the floors.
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

const SYSTEM_CALL = /std::filesystem::\w+\(|#include <(?:unistd\.h|fcntl\.h|windows\.h|uv\.h|sys\/.*)>/g

const floorOf = (folder = '') => FLOORS.findIndex((folders) => folders.includes(folder))

for (const file of globSync('server/*/**/*.{h,cpp}')) {
  const floor = floorOf(file.split('/')[1])
  const source = readFileSync(file, 'utf8')
  for (const [call] of file.startsWith('server/base/') ? [] : source.matchAll(SYSTEM_CALL)) {
    console.error(`${file}: ${call} belongs in base/`)
    process.exitCode = 1
  }
  for (const [include, folder] of source.matchAll(/#include "(\w+)\/.*"/g)) {
    if (floor >= 0 && floorOf(folder) <= floor) continue
    console.error(`${file}: ${include} ${floor < 0 ? 'is in a folder that has no floor' : 'reaches up'}`)
    process.exitCode = 1
  }
}
