import { Chip } from '../../ui/Chip.tsx'
import { Marked } from '../../ui/Marked.tsx'
import { Section } from '../../ui/Section.tsx'
import { linkTo } from '../address.ts'
import type { Hit } from '../data/types.ts'
import { Origin } from '../parts/labels.tsx'
import { titleOf } from '../parts/names.ts'
import { Pager } from '../parts/Pager.tsx'
import { usePageLanguage } from '../words/language.ts'

export function Hits({ hits, total }: { hits: Hit[]; total: number }) {
  const { say } = usePageLanguage()
  const count = (
    <span class="wi-count" role="status">
      {say.search.count(total)}
    </span>
  )
  return (
    <Section name="hits" title={say.search.best} aside={count}>
      <ol class="wi-card wi-flush wi-results">
        {hits.map((hit) => {
          const link = linkTo(hit.sessionId, { place: hit.place ?? undefined })
          return (
            <li key={link}>
              <HitLink hit={hit} link={link} />
            </li>
          )
        })}
      </ol>
      <Pager total={total} />
    </Section>
  )
}

function HitLink({ hit, link }: { hit: Hit; link: string }) {
  const language = usePageLanguage()
  const { say, format } = language
  const isInTitle = hit.field === 'title'
  return (
    <a class="wi-result wi-hit" href={link}>
      <bdi class="wi-text wi-name">
        {isInTitle ? <Snippet {...hit} /> : titleOf({ id: hit.sessionId, title: hit.title }, language)}
      </bdi>
      <time class="wi-meta">{format.time(hit.time)}</time>
      {!isInTitle && (
        <p class="wi-snippet" dir="auto" data-field={hit.field}>
          <Snippet {...hit} />
        </p>
      )}
      <Origin of={hit} />
      <Chip>{say.search.fields[hit.field]}</Chip>
    </a>
  )
}

function Snippet({ snippet, highlights }: Hit) {
  const cuts = [0, ...highlights.flat()]
  return <Marked pieces={cuts.map((cut, i) => snippet.slice(cut, cuts[i + 1]))} />
}
