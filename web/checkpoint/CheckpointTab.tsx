import type { Checkpoint } from '../api/checkpoint-types.ts'
import { useLanguage } from '../i18n/language.ts'
import { useNavigation } from '../session/navigation.ts'
import { useCheckpoint } from '../session/use-checkpoint.ts'
import { Icon } from '../ui/Icon.tsx'
import { FetchStatus, Warnings } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'
import { useFirstFew } from '../ui/show-more.tsx'
import { Decisions, Landmarks } from './Records.tsx'
import { SavingCard } from './SavingCard.tsx'
import { State } from './State.tsx'
import { useWords } from './words.ts'

export function CheckpointTab() {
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
  const [shown, more] = useFirstFew(archive, 5)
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
