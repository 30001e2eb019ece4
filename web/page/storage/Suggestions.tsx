import { Button } from '../../ui/Button.tsx'
import { Chip } from '../../ui/Chip.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import type { Chore, Storage } from '../data/storage-types.ts'
import { usePageLanguage } from '../words/language.ts'
import { amountText, choreName, FATE_TONES, fateOf } from './wording.ts'

/** The kinds of which the server keeps recent files by default. */
const KEPT_BY_AGE = ['logs', 'artifacts'] as const

/** What is not suggested, perhaps only for being too new. */
function otherChores({ agents, suggestions }: Storage): Chore[] {
  return agents
    .flatMap(({ name, categories }) =>
      KEPT_BY_AGE.filter((kind) => categories[kind].fileCount > 0).map((kind) => ({ agent: name, kind })),
    )
    .filter(({ agent, kind }) => !suggestions.some((each) => each.agent === agent && each.kind === kind))
}

export function Suggestions({ storage, onClean }: { storage: Storage; onClean(chore: Chore): void }) {
  const language = usePageLanguage()
  const { say } = language
  const others = otherChores(storage)
  return (
    <Section name="suggestions" title={say.cleaning.title}>
      <div class="wi-card wi-flush">
        {storage.suggestions.length === 0 && <Placeholder>{say.cleaning.none}</Placeholder>}
        <ul class="wi-results">
          {storage.suggestions.map((suggestion) => {
            const { agent, kind, keepDays } = suggestion
            const name = choreName(suggestion, language)
            const fate = fateOf(suggestion)
            return (
              <li key={name} class="wi-stored">
                <div class="wi-stored-name">
                  <p>
                    <span class="wi-text wi-name">{name}</span>
                    <Chip tone={FATE_TONES[fate]}>{say.removal.fates[fate]}</Chip>
                  </p>
                  <span class="wi-meta">{say.cleaning.age(keepDays)}</span>
                </div>
                <span class="wi-stored-amount">{amountText(suggestion, language)}</span>
                <Button
                  aria-label={`${say.cleaning.preview} ${name}`}
                  onClick={() => onClean({ agent, kind, keepDays })}
                >
                  {say.cleaning.preview}
                </Button>
              </li>
            )
          })}
        </ul>
      </div>
      {others.length > 0 && (
        <p class="wi-detail wi-footnote wi-other-chores">
          {say.cleaning.others}
          {others.map((chore) => (
            <Button key={choreName(chore, language)} onClick={() => onClean(chore)}>
              {choreName(chore, language)}
            </Button>
          ))}
        </p>
      )}
    </Section>
  )
}
