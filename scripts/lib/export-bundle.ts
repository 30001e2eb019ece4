// Builds the fixed parts of an HTML export, which server/features/share/html_export.cpp puts around a transcript.
import { createHash } from 'node:crypto'
import { basename } from 'node:path'
import { type BuildOptions, build, type Plugin } from 'esbuild'

/** Every file carries these grammars. Code in the reader's other languages stays plain. */
const LANGUAGES = new Set(
  `bash c cpp csharp css diff dockerfile go ini java javascript json kotlin makefile markdown php python ruby rust sql
  swift typescript xml yaml`.split(/\s+/),
)

const CREDITS = '/*! Includes Preact, marked and anser (MIT licence), and highlight.js (BSD 3-Clause licence). */'

const fewerGrammars: Plugin = {
  name: 'fewer-grammars',
  setup(bundler) {
    bundler.onLoad({ filter: /highlight\.js.\w+.languages.\w+\.js$/ }, ({ path }) =>
      LANGUAGES.has(basename(path, '.js')) ? undefined : { contents: 'export default () => ({ contains: [] })' },
    )
  },
}

const hashOf = (source: string) => `'sha256-${createHash('sha256').update(source).digest('base64')}'`

/** Returns the files by the names that they are embedded under. */
export async function exportBundle(shared: BuildOptions): Promise<[name: string, html: string][]> {
  const bundle = async (entry: string, options: BuildOptions = {}) => {
    const { outputFiles } = await build({ ...shared, ...options, entryPoints: [entry], write: false })
    return outputFiles.map(({ text }) => text).join('')
  }
  const style = await bundle('web/features/share/file/file.css')
  const code = await bundle('web/features/share/file/main.tsx', {
    format: 'iife',
    banner: { js: CREDITS },
    plugins: [fewerGrammars],
    // The API's client is bundled with the reader's hooks, and works out its address as it loads. It is never called.
    define: { 'import.meta.url': '"file:///"' },
  })
  // After "<!--", a browser can take the end tag for a part of the script. esbuild escapes only end tags.
  const script = code.replaceAll('<!--', '\\x3c!--')
  const policy = `default-src 'none'; script-src ${hashOf(script)}; style-src ${hashOf(style)}; base-uri 'none'; form-action 'none'`
  const head = `<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta http-equiv="x-dns-prefetch-control" content="off">
<meta name="referrer" content="no-referrer">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>${style}</style>
`
  return [
    ['share/head.html', head],
    ['share/script.html', `<script>${script}</script>\n`],
  ]
}
