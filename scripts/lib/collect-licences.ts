// Usage: node collect-licences.ts FOLDER
// Copies the licences of the libraries that are packed with the program, or built into it, a subfolder each.
import { cpSync, existsSync, globSync, readFileSync } from 'node:fs'
import { join } from 'node:path'

// SQLite is in the public domain.
const SHIPPED = `cli11 cmark-gfm cpp-httplib fmt howardhinnant_date libarchive libiconv libutf8proc libuv nlohmann_json
  re2 simdjson sqlitecpp tomlplusplus xxhash zstd`.split(/\s+/)

const folder = process.argv[2]
if (!folder) throw new Error('usage: collect-licences.ts FOLDER')

const FROM_NPM = 'anser,highlight.js,marked,preact,uplot,@pydantic/genai-prices'

for (const licence of globSync(`{${FROM_NPM}}/LICENSE*`, { cwd: 'node_modules' })) {
  cpSync(join('node_modules', licence), join(folder, licence))
}
const ofCompiler = '.deps/libraries/share/licenses' // GCC's run-time libraries, where those are used
if (existsSync(ofCompiler)) cpSync(ofCompiler, folder, { recursive: true })
for (const record of globSync('.deps/libraries/conda-meta/*.json')) {
  const { name, extracted_package_dir: unpacked } = JSON.parse(readFileSync(record, 'utf8'))
  if (!SHIPPED.includes(name)) continue
  const licences = join(unpacked, 'info/licenses')
  if (existsSync(licences)) cpSync(licences, join(folder, name), { recursive: true })
  else console.error(`warning: the package cache lacks the licence of ${name}, so it is left out`)
}
