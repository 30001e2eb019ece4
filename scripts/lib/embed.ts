// Usage: node embed.ts OUTPUT.cpp
// Writes the definition of embedded_files() (server/base/embedded.h).
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { basename, join, relative } from 'node:path'
import { type BuildOptions, build } from 'esbuild'
import { sampleLogs } from '../../sample/history.ts'
import { exportBundle } from './export-bundle.ts'

type Files = Map<string, Uint8Array | string>

const root = join(import.meta.dirname, '../..')

const bundling: BuildOptions = {
  absWorkingDir: root,
  bundle: true,
  minify: true,
  charset: 'utf8',
  target: ['chrome111', 'firefox115', 'safari16.4'],
}

async function addWeb(files: Files): Promise<void> {
  const { outputFiles } = await build({
    ...bundling,
    entryPoints: {
      panel: 'web/panel/main.tsx',
      page: 'web/page/main.tsx',
      'panel-style': 'web/styles/panel.css',
      'page-style': 'web/styles/page.css',
    },
    outdir: 'unused',
    write: false,
    splitting: true,
    format: 'esm',
  })
  for (const file of outputFiles) files.set(`web/${basename(file.path)}`, file.contents)
  addFolder(files, 'web/static', 'web')
}

function addFolder(files: Files, folder: string, name: string): void {
  for (const entry of readdirSync(join(root, folder), { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name)
    if (entry.isFile()) files.set(`${name}/${relative(join(root, folder), path)}`, readFileSync(path))
  }
}

/** Octal escapes have at most three digits, so unlike hexadecimal ones they never swallow what follows. */
function literal(content: Uint8Array | string): string {
  const bytes = Buffer.from(content)
  const escaped = bytes
    .toString('latin1')
    .replace(/[^ -~]|["\\?]/g, (byte) => `\\${byte.charCodeAt(0).toString(8).padStart(3, '0')}`)
  return `{"${escaped}", ${bytes.length}}`
}

const files: Files = new Map([
  ['openapi.json', readFileSync(join(root, 'server/http/openapi.json'))],
  ['windows.json', readFileSync(join(root, 'config/windows.json'))],
  ['price-adjustments.json', readFileSync(join(root, 'config/price-adjustments.json'))],
  ['prices.json', readFileSync(join(root, 'config/prices.json'))],
])
await addWeb(files)
for (const [name, html] of await exportBundle(bundling)) files.set(name, html)
addFolder(files, 'sample/tide-table', 'sample/tide-table')
for (const [path, log] of sampleLogs) files.set(`sample/agents/${path}`, log)

const output = process.argv[2]
if (!output) throw new Error('usage: embed.ts OUTPUT.cpp')
writeFileSync(
  output,
  `#include "base/embedded.h"

#pragma GCC diagnostic ignored "-Woverlength-strings"

std::span<const wi::EmbeddedFile> wi::embedded_files() {
  static constexpr EmbeddedFile kFiles[] = {
${[...files].map(([name, content]) => `      {${literal(name)}, ${literal(content)}},`).join('\n')}
  };
  return kFiles;
}
`,
)
