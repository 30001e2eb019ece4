import { useContext, useState } from 'preact/hooks'
import { useLanguage } from '../i18n/language.ts'
import { useDetail } from '../session/use-detail.ts'
import { HoldsContext } from '../session/use-holds.ts'
import { Chip } from '../ui/Chip.tsx'
import { Fold } from '../ui/Fold.tsx'
import { Icon } from '../ui/Icon.tsx'
import { FetchStatus, Warnings } from '../ui/notices.tsx'
import { Section } from '../ui/Section.tsx'
import { useFirstFew } from '../ui/show-more.tsx'
import { useNow } from '../ui/use-now.ts'
import { Fact } from './facts.tsx'
import { revealed } from './plain-text.ts'
import { fetchTask } from './routes.ts'
import type { Task } from './types.ts'
import { useWords } from './words.ts'

const TONES = { pending: undefined, running: 'calm', done: 'good', stopped: 'alarm', stalled: 'caution' }
/** The stream does not follow the logs of a task's sessions, whose tool calls are in its timeline. */
const TIMELINE_REFRESH_MS = 5000

export function Tasks({ tasks }: { tasks: Task[] }) {
  const { format } = useLanguage()
  const [shown, more] = useFirstFew(tasks.toReversed(), 8)
  return (
    <Section name="tasks" title={useWords().tasks} count={format.count(tasks.length)}>
      <div class="wi-card wi-flush">
        {shown.map((task) => (
          <TaskRow key={task.id} task={task} />
        ))}
        {more}
      </div>
    </Section>
  )
}

function TaskRow({ task }: { task: Task }) {
  const { format } = useLanguage()
  const words = useWords()
  const [isOpen, setOpen] = useState(false)
  const aside = (
    <>
      {task.onEndError && <Icon name="warning" tone="alarm" label={words.cleanUpFailed} />}
      <Chip tone={TONES[task.status]}>{words.statuses[task.status]}</Chip>
      <span class="wi-meta">{format.time(task.closedAt ?? task.createdAt)}</span>
    </>
  )
  return (
    <Fold name={task.id} subject={revealed(task.title)} aside={aside} isOpen={isOpen} onToggle={setOpen}>
      {task.closedAt && (
        <dl class="wi-facts">
          <Fact label={words.reason}>{task.reason}</Fact>
          <Fact label={words.closed}>{format.time(task.closedAt)}</Fact>
        </dl>
      )}
      {task.onEndError && (
        <p class="wi-detail wi-error">
          {words.cleanUpFailed} {task.onEndError}
        </p>
      )}
      <Timeline task={task} />
    </Fold>
  )
}

/** The latest first, since a session's calls make it long. */
function Timeline({ task }: { task: Task }) {
  const { format } = useLanguage()
  const words = useWords()
  const { revision } = useContext(HoldsContext)
  const tick = Math.floor(useNow(TIMELINE_REFRESH_MS) / TIMELINE_REFRESH_MS)
  const story = useDetail(() => fetchTask(task.id), { revision: `${revision} ${task.closedAt ?? tick}` })
  const { timeline = [], warnings = [] } = story.body ?? {}
  const [shown, more] = useFirstFew(timeline.toReversed(), 12)
  const kinds: Record<string, string | undefined> = words.moments
  return (
    <>
      <FetchStatus of={story} />
      <Warnings summary={words.warnings(warnings.length)} warnings={warnings} />
      <ol class="wi-timeline">
        {shown.map(({ time, kind, actor, text }, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines can repeat, and hold no state
          <li key={i} data-kind={kind}>
            <span class="wi-meta">{format.time(time)}</span>
            <p>
              <b>{revealed([kinds[kind], actor].filter(Boolean).join(' '))}</b> {revealed(text)}
            </p>
          </li>
        ))}
      </ol>
      {more}
    </>
  )
}
