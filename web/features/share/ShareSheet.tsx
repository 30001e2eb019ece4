import { useState } from 'preact/hooks'
import { useSession } from '../../session/use-session.ts'
import { Button, Choice, Switch } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { Caution } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { Sheet } from '../../ui/Sheet.tsx'
import { HiddenValues } from './HiddenValues.tsx'
import { TurnPicker } from './TurnPicker.tsx'
import { FORMAT_NAMES, type Format, useDownload } from './use-download.ts'
import { useShareWords } from './words.ts'

interface Choices {
  format: Format
  isRedacted: Record<Format, boolean>
  isWhole: boolean
  /** These are the keys of the chosen entries, which a rewind does not change. */
  keys: ReadonlySet<string>
}

export const FIRST_CHOICES: Choices = {
  format: 'html',
  isRedacted: { html: true, markdown: true, json: true },
  isWhole: true,
  keys: new Set(),
}

/** Writes ascending indexes as a list such as "3,5-7". */
function listOf(indexes: number[]): string {
  const ranges: [number, number][] = []
  for (const index of indexes) {
    const last = ranges.at(-1)
    if (last?.[1] === index - 1) last[1] = index
    else ranges.push([index, index])
  }
  return ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join()
}

/** Lets the user choose a format and turns, shows what redaction will hide, and saves the file. */
export function ShareSheet({ kept, onClose }: { kept: { current: Choices }; onClose(): void }) {
  const words = useShareWords()
  const { outline } = useSession()
  const [busyFormat, save] = useDownload()
  const [choices, setChoices] = useState(kept.current)
  const choose = (change: Partial<Choices>) => {
    kept.current = { ...choices, ...change }
    setChoices(kept.current)
  }
  const { format, isWhole, keys } = choices
  const redact = choices.isRedacted[format]
  const live = outline.entries?.filter(({ undone }) => !undone) ?? []
  const chosen = live.filter(({ key }) => keys.has(key)).map(({ index }) => index)
  const request = isWhole ? { format } : chosen.length > 0 && { format, entries: listOf(chosen) }

  return (
    <Sheet title={words.title} onClose={onClose}>
      <div class="wi-scroller">
        <div class="wi-sharing">
          <Section name="share-format" title={words.format}>
            <Choice
              label={words.format}
              titles={FORMAT_NAMES}
              current={format}
              onChoose={(name) => choose({ format: name as Format })}
            />
            <p class="wi-detail">{words.formats[format]}</p>
          </Section>
          <Section
            name="share-turns"
            title={words.turns}
            count={isWhole ? undefined : words.chosen(chosen.length, live.length)}
          >
            <Choice
              label={words.turns}
              titles={words.scopes}
              current={isWhole ? 'whole' : 'some'}
              onChoose={(name) => choose({ isWhole: name === 'whole' })}
            />
            {isWhole ? (
              <p class="wi-detail">{words.wholeHolds}</p>
            ) : (
              <TurnPicker entries={live} keys={keys} onChange={(next) => choose({ keys: next })} />
            )}
          </Section>
          <Section
            name="share-hidden"
            title={words.hidden}
            aside={
              <Switch
                isOn={redact}
                onClick={() => choose({ isRedacted: { ...choices.isRedacted, [format]: !redact } })}
              >
                {words.redact}
              </Switch>
            }
          >
            {!redact && <Caution>{words.notRedactedNote}</Caution>}
            {redact && (request ? <HiddenValues request={request} /> : <p class="wi-detail">{words.chooseSome}</p>)}
          </Section>
        </div>
      </div>
      <div class="wi-buttons wi-share-footer">
        <Chip tone={redact ? 'good' : 'caution'}>{redact ? words.redacted : words.notRedacted}</Chip>
        <Button isPrimary onClick={request ? () => save({ ...request, redact }) : undefined}>
          <Icon name={busyFormat ? 'running' : 'download'} />
          {words.save(FORMAT_NAMES[format])}
        </Button>
      </div>
    </Sheet>
  )
}
