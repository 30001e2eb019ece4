// This renders Markdown as elements made from the parser's tokens. No text from a log is ever inserted as HTML.

import { Lexer, type MarkedToken, type Token, type Tokens } from 'marked'
import { type ComponentChildren, h } from 'preact'
import { useMemo } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { CodeBlock } from './code/CodeBlock.tsx'
import { Marked } from './found-text.tsx'

/** The parser can take quadratic time, so a longer reply is shown as it was written. */
const MAX_LENGTH = 100_000
/** The limit for inline Markdown is lower, since a view shows many such lines. */
const MAX_LINE_LENGTH = 2000
/** The parser pads every row of a table to the width of its first, so the number of cells is limited too. */
const MAX_CELLS = 50_000
const SAFE_ADDRESS = /^(https?:|mailto:)/i

export function Markdown({ text }: { text: string }) {
  const content = useMemo(() => elementsOf(text), [text])
  return (
    <div class="wi-markdown" dir="auto">
      {content ?? <p class="wi-typed">{marked(text)}</p>}
    </div>
  )
}

/** Renders one line of Markdown, without block elements. */
export function InlineMarkdown({ text }: { text: string }) {
  const content = useMemo(
    () => (text.length > MAX_LINE_LENGTH ? undefined : parsed(() => Lexer.lexInline(text, { gfm: true }))),
    [text],
  )
  return <bdi class="wi-markdown">{content ?? text}</bdi>
}

function elementsOf(text: string): ComponentChildren {
  const lines = text.split('\n')
  if (text.length > MAX_LENGTH || lines.some((line) => line.split('|').length * lines.length > MAX_CELLS))
    return undefined
  return parsed(() => Lexer.lex(text, { gfm: true, breaks: true }))
}

function parsed(lex: () => Token[]): ComponentChildren {
  try {
    return renderTokens(lex())
  } catch {
    return undefined // The text is nested too deeply to parse.
  }
}

const renderTokens = (tokens: Token[] = []): ComponentChildren[] =>
  tokens.map((token) => renderToken(token as MarkedToken))

const marked = (text: string) => <Marked text={text} />

const characters = new Map<string, string>()

function characterOf(entity: string): string {
  const parse = () => new DOMParser().parseFromString(`<pre>.${entity}`, 'text/html').body.textContent.slice(1)
  if (!characters.has(entity)) characters.set(entity, parse())
  return characters.get(entity) ?? entity
}

/** Decodes HTML entities. The pattern lets nothing but the entity itself reach the HTML parser. */
const withoutEntities = (text: string) => text.replace(/&#?\w{1,32};/g, characterOf)

function renderToken(token: MarkedToken): ComponentChildren {
  switch (token.type) {
    case 'space':
    case 'def':
      return null
    case 'text':
      return token.tokens ? renderTokens(token.tokens) : marked(withoutEntities(token.text))
    case 'escape':
      return token.text
    case 'paragraph':
      return <p>{renderTokens(token.tokens)}</p>
    case 'heading':
      // A real heading would let the model's text change the page's own outline.
      return <p data-heading={token.depth}>{renderTokens(token.tokens)}</p>
    case 'blockquote':
    case 'strong':
    case 'em':
    case 'del':
      return h(token.type, null, renderTokens(token.tokens))
    case 'br':
    case 'hr':
      return h(token.type, null)
    case 'codespan':
      return <code>{marked(token.text)}</code>
    case 'code':
      return <CodeBlock text={token.text} name={token.lang?.split(/\s/)[0] ?? ''} />
    case 'checkbox':
      return token.checked ? '☑ ' : '☐ '
    case 'list':
      return token.ordered ? (
        <ol start={Number(token.start)}>{renderTokens(token.items)}</ol>
      ) : (
        <ul>{renderTokens(token.items)}</ul>
      )
    case 'list_item':
      return <li>{renderTokens(token.tokens)}</li>
    case 'table':
      return table(token)
    case 'link':
      return link(token.href, renderTokens(token.tokens))
    case 'image':
      return link(token.href, <ImageName text={token.text} />)
    case 'html':
      return token.block ? <p class="wi-typed">{marked(token.text.trim())}</p> : marked(token.text)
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
        h(cell.header && cell.text ? 'th' : 'td', { style: { textAlign: cell.align } }, renderTokens(cell.tokens)),
      ),
    )
  return (
    <table>
      <thead>{row(header)}</thead>
      <tbody>{rows.map(row)}</tbody>
    </table>
  )
}
