// A reply's Markdown, as elements made from the parser's tokens. No text from a log is ever handed over as HTML.
import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { type ComponentChildren, h } from 'preact'
import { useMemo } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'

/** The parser can take quadratic time, so a longer reply is shown as it was written. */
const LONGEST = 100_000
/** Lower, since a view shows many lines. */
const LONGEST_LINE = 2000
/** It also pads every row of a table to the width of its first. */
const MOST_CELLS = 50_000
const SAFE_ADDRESS = /^(https?:|mailto:)/i

export function Markdown({ text }: { text: string }) {
  const content = useMemo(() => elementsOf(text), [text])
  return (
    <div class="wi-markdown" dir="auto">
      {content ?? <p class="wi-typed">{text}</p>}
    </div>
  )
}

/** One line, without blocks. */
export function InlineMarkdown({ text }: { text: string }) {
  const content = useMemo(
    () => (text.length > LONGEST_LINE ? undefined : parsed(() => Lexer.lexInline(text, { gfm: true }))),
    [text],
  )
  return <bdi class="wi-markdown">{content ?? text}</bdi>
}

function elementsOf(text: string): ComponentChildren {
  const lines = text.split('\n')
  if (text.length > LONGEST || lines.some((line) => line.split('|').length * lines.length > MOST_CELLS))
    return undefined
  return parsed(() => Lexer.lex(text, { gfm: true, breaks: true }))
}

function parsed(lex: () => Token[]): ComponentChildren {
  try {
    return all(lex())
  } catch {
    return undefined // nested too deeply
  }
}

const all = (tokens: Token[] = []): ComponentChildren[] => tokens.map((token) => one(token as MarkedToken))

const characters = new Map<string, string>()

function characterOf(entity: string): string {
  const parse = () => new DOMParser().parseFromString(`<pre>.${entity}`, 'text/html').body.textContent.slice(1)
  if (!characters.has(entity)) characters.set(entity, parse())
  return characters.get(entity) ?? entity
}

/** The pattern lets through nothing but the entity itself. */
const withoutEntities = (text: string) => text.replace(/&#?\w{1,32};/g, characterOf)

function one(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'space':
    case 'def':
      return null
    case 'text':
      return token.tokens ? all(token.tokens) : withoutEntities(token.text)
    case 'escape':
      return token.text
    case 'paragraph':
      return <p>{all(token.tokens)}</p>
    case 'heading':
      // Not a real heading: the page's own outline is not the model's to shape.
      return <p data-heading={token.depth}>{all(token.tokens)}</p>
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, all(token.tokens))
    case 'br':
    case 'hr':
      return h(token.type, null)
    case 'codespan':
      return <code>{token.text}</code>
    case 'code':
      return <pre class="wi-code">{token.text}</pre>
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ '
    case 'list':
      return token.ordered ? <ol start={Number(token.start)}>{all(token.items)}</ol> : <ul>{all(token.items)}</ul>
    case 'list_item':
      return <li>{all(token.tokens)}</li>
    case 'table':
      return table(token)
    case 'link':
      return link(token.href, all(token.tokens))
    case 'image':
      return link(token.href, <ImageName text={token.text} />)
    case 'html':
      return token.block ? <p class="wi-typed">{token.text.trim()}</p> : token.text
    default:
      return (token as Token).raw
  }
}

function ImageName({ text }: { text: string }) {
  return <>[{[useLanguage().say.reader.image, text].filter(Boolean).join(': ')}]</>
}

function link(address: string, content: ComponentChildren) {
  if (!SAFE_ADDRESS.test(address)) return <abbr title={address}>{content}</abbr>
  return (
    <a href={address} title={address} target="_blank" rel="noreferrer">
      {content}
    </a>
  )
}

function table({ header, rows }: Tokens.Table) {
  const row = (cells: Tokens.TableCell[]) =>
    h(
      'tr',
      null,
      cells.map((cell) =>
        h(cell.header && cell.text ? 'th' : 'td', { style: { textAlign: cell.align } }, all(cell.tokens)),
      ),
    )
  return (
    <table>
      <thead>{row(header)}</thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  )
}
