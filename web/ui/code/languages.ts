// This file lists the languages that can be highlighted. Each grammar is a file of its own, fetched when first needed.

export const GRAMMARS = {
  bash: () => import('highlight.js/lib/languages/bash'),
  c: () => import('highlight.js/lib/languages/c'),
  cmake: () => import('highlight.js/lib/languages/cmake'),
  cpp: () => import('highlight.js/lib/languages/cpp'),
  csharp: () => import('highlight.js/lib/languages/csharp'),
  css: () => import('highlight.js/lib/languages/css'),
  dart: () => import('highlight.js/lib/languages/dart'),
  diff: () => import('highlight.js/lib/languages/diff'),
  dockerfile: () => import('highlight.js/lib/languages/dockerfile'),
  elixir: () => import('highlight.js/lib/languages/elixir'),
  go: () => import('highlight.js/lib/languages/go'),
  graphql: () => import('highlight.js/lib/languages/graphql'),
  haskell: () => import('highlight.js/lib/languages/haskell'),
  ini: () => import('highlight.js/lib/languages/ini'),
  java: () => import('highlight.js/lib/languages/java'),
  javascript: () => import('highlight.js/lib/languages/javascript'),
  json: () => import('highlight.js/lib/languages/json'),
  kotlin: () => import('highlight.js/lib/languages/kotlin'),
  lua: () => import('highlight.js/lib/languages/lua'),
  makefile: () => import('highlight.js/lib/languages/makefile'),
  markdown: () => import('highlight.js/lib/languages/markdown'),
  objectivec: () => import('highlight.js/lib/languages/objectivec'),
  perl: () => import('highlight.js/lib/languages/perl'),
  php: () => import('highlight.js/lib/languages/php'),
  powershell: () => import('highlight.js/lib/languages/powershell'),
  protobuf: () => import('highlight.js/lib/languages/protobuf'),
  python: () => import('highlight.js/lib/languages/python'),
  r: () => import('highlight.js/lib/languages/r'),
  ruby: () => import('highlight.js/lib/languages/ruby'),
  rust: () => import('highlight.js/lib/languages/rust'),
  scala: () => import('highlight.js/lib/languages/scala'),
  scss: () => import('highlight.js/lib/languages/scss'),
  sql: () => import('highlight.js/lib/languages/sql'),
  swift: () => import('highlight.js/lib/languages/swift'),
  typescript: () => import('highlight.js/lib/languages/typescript'),
  xml: () => import('highlight.js/lib/languages/xml'),
  yaml: () => import('highlight.js/lib/languages/yaml'),
}

export type CodeLanguage = keyof typeof GRAMMARS

/** These are a language's other names, its files' extensions, and the whole names of files that have none. */
const ALIASES: Partial<Record<CodeLanguage, string>> = {
  bash: 'sh shell zsh ksh console bashrc zshrc',
  cmake: 'cmakelists.txt',
  cpp: 'c++ cc cxx h hh hpp hxx cu ino',
  csharp: 'c# cs',
  diff: 'patch',
  dockerfile: 'docker containerfile',
  elixir: 'ex exs',
  go: 'golang',
  graphql: 'gql',
  haskell: 'hs',
  ini: 'toml cfg editorconfig',
  javascript: 'js jsx mjs cjs',
  json: 'jsonc jsonl json5 ipynb',
  kotlin: 'kt kts',
  makefile: 'make mk gnumakefile',
  markdown: 'md mdx',
  objectivec: 'objc mm',
  perl: 'pl pm',
  powershell: 'ps1 pwsh',
  protobuf: 'proto',
  python: 'py pyi python3',
  ruby: 'rb gemfile rakefile',
  rust: 'rs',
  typescript: 'ts tsx mts cts',
  xml: 'html htm xhtml svg vue svelte plist',
  yaml: 'yml',
}

const languages = new Map(
  (Object.keys(GRAMMARS) as CodeLanguage[]).flatMap((language) =>
    [language, ...(ALIASES[language]?.split(' ') ?? [])].map((name) => [name, language] as const),
  ),
)

/** Finds the language for a name such as `python` or `ts`, or for a file's name or path. */
export function languageOf(name: string): CodeLanguage | undefined {
  const file = name.toLowerCase().split(/[/\\]/).at(-1) ?? ''
  return languages.get(file) ?? languages.get(file.slice(file.lastIndexOf('.') + 1))
}
