// Fails if a folder of server/ includes from a floor above its own, if folders include each other in a cycle,
// or if a file outside base/ calls the system itself. docs/architecture.md gives the floors.
import { globSync, readFileSync } from 'node:fs'
import { dirname } from 'node:path'

const FLOORS = [['base', 'session'], ['agents', 'config'], ['history'], ['app', 'http', 'cli'], ['features']]

const SYSTEM_CALL = /std::filesystem::\w+\(|#include <(?:unistd\.h|fcntl\.h|windows\.h|uv\.h|sys\/.*)>/g

const topFolderOf = (path: string) => path.split('/')[0] ?? ''
const floorOf = (path: string) => FLOORS.findIndex((folders) => folders.includes(topFolderOf(path)))

/** Each feature and each part of history/ stands alone, while the subfolders of the others make one whole. */
const moduleOf = (path: string) => (/^(features|history)\//.test(path) ? dirname(path) : topFolderOf(path))

const problems: string[] = []
const usedBy = new Map<string, Set<string>>()

for (const file of globSync('*/**/*.{h,cpp}', { cwd: 'server' })) {
  const source = readFileSync(`server/${file}`, 'utf8')
  if (floorOf(file) < 0) problems.push(`server/${file} is in a folder that has no floor`)
  for (const [call] of file.startsWith('base/') ? [] : source.matchAll(SYSTEM_CALL)) {
    problems.push(`server/${file}: ${call} belongs in base/`)
  }
  const used = usedBy.get(moduleOf(file)) ?? new Set()
  usedBy.set(moduleOf(file), used)
  for (const [, header = ''] of source.matchAll(/#include "(\w+\/.*)"/g)) {
    if (floorOf(header) > floorOf(file)) problems.push(`server/${file}: ${header} is on a floor above`)
    if (moduleOf(header) !== moduleOf(file)) used.add(moduleOf(header))
  }
}

const checked = new Set<string>()

function reportCycles(module: string, path: string[]): void {
  if (path.includes(module)) {
    problems.push(`These folders include each other: ${[...path.slice(path.indexOf(module)), module].join(' → ')}`)
  } else if (!checked.has(module)) {
    checked.add(module)
    for (const next of usedBy.get(module) ?? []) reportCycles(next, [...path, module])
  }
}

for (const module of usedBy.keys()) reportCycles(module, [])
for (const problem of problems) console.error(problem)
process.exitCode = problems.length > 0 ? 1 : 0
