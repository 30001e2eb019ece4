// This folder is the Hand-off tab. A hand-off is a first prompt for a session that carries the work on. A checkpoint,
// which the panel calls the saved notes, is a few Markdown files in the workspace that say where the work stands.
// Anyone can edit them, so their text is treated as untrusted.

import type { Checkpoint } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useNavigation } from '../../session/navigation.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { FetchStatus, Warnings } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { HandOffOffer } from './HandOffOffer.tsx'
import { Decisions, Landmarks } from './Records.tsx'
import { SavingCard } from './SavingCard.tsx'
import { State } from './State.tsx'
import { useCheckpoint } from './use-checkpoint.ts'
import { useWords } from './words.ts'

export function CheckpointTab() {
  return (
    <>
      <Section name="continuing" title={useWords().handOff}>
        <div class="wi-card">
          <HandOffOffer isPrimary />
        </div>
      </Section>
      <SavedNotes />
    </>
  )
}

function SavedNotes() {
  const words = useWords()
  const detail = useCheckpoint()
  const checkpoint = detail.body
  if (!checkpoint) return <FetchStatus of={detail} />

  const { workspace, state, decisions, landmarks, archive, warnings } = checkpoint
  return (
    <>
      <FetchStatus of={detail} />
      <Warnings summary={words.warnings(warnings.length)} warnings={warnings} />
      <SavingCard checkpoint={checkpoint} />
      {state && <State workspace={workspace} sections={state.sections} />}
      {(state || decisions.length > 0) && <Decisions decisions={decisions} />}
      {(state || landmarks.length > 0) && <Landmarks landmarks={landmarks} />}
      {archive.length > 0 && <Archive archive={archive} />}
    </>
  )
}

function Archive({ archive }: Pick<Checkpoint, 'archive'>) {
  const { format } = useLanguage()
  const { showFile } = useNavigation()
  const [shown, more] = useShowMore(archive, 5)
  return (
    <Section name="archive" title={useWords().archive} count={format.count(archive.length)}>
      <div class="wi-card wi-flush">
        {shown.map(({ name, path }) => (
          <button key={path} type="button" class="wi-row" title={format.fileName(name)} onClick={() => showFile(path)}>
            <Icon name="file" />
            <span class="wi-text">{format.fileName(name)}</span>
          </button>
        ))}
        {more}
      </div>
    </Section>
  )
}
