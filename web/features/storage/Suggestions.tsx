import type { Storage } from '../../api/types.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { Button } from '../../ui/controls.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Placeholder } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { amountText, cleanUpName, DESTINATION_TONES, destinationOf } from './labels.ts'
import type { CleanUp } from './routes.ts'

/** By default, the server keeps recent files of these kinds. */
const KEPT_BY_AGE = ['logs', 'artifacts'] as const

/** Returns the clean-ups that the server does not suggest, perhaps only because their files are too new. */
function otherCleanUps({ agents, suggestions }: Storage): CleanUp[] {
  return agents
    .flatMap(({ name, categories }) =>
      KEPT_BY_AGE.filter((kind) => categories[kind].fileCount > 0).map((kind) => ({ agent: name, kind })),
    )
    .filter(({ agent, kind }) => !suggestions.some((each) => each.agent === agent && each.kind === kind))
}

export function Suggestions({ storage, onClean }: { storage: Storage; onClean(cleanUp: CleanUp): void }) {
  const language = usePageLanguage()
  const { say } = language
  const others = otherCleanUps(storage)
  return (
    <Section name="suggestions" title={say.cleaning.title}>
      <div class="wi-card wi-flush">
        {storage.suggestions.length === 0 && <Placeholder>{say.cleaning.none}</Placeholder>}
        <ul class="wi-results">
          {storage.suggestions.map((suggestion) => {
            const { agent, kind, keepDays } = suggestion
            const name = cleanUpName(suggestion, language)
            const destination = destinationOf(suggestion)
            return (
              <li key={name} class="wi-stored">
                <div class="wi-stored-name">
                  <p>
                    <span class="wi-text wi-name">{name}</span>
                    <Chip tone={DESTINATION_TONES[destination]}>{say.removal.destinations[destination]}</Chip>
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
          {others.map((cleanUp) => (
            <Button key={cleanUpName(cleanUp, language)} onClick={() => onClean(cleanUp)}>
              {cleanUpName(cleanUp, language)}
            </Button>
          ))}
        </p>
      )}
    </Section>
  )
}
