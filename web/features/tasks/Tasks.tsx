// This folder lists a pipeline's tasks and their timelines. The Breakpoints tab shows the list.

import { useState } from 'preact/hooks'
import { get } from '../../api/client.ts'
import type { Task } from '../../api/types.ts'
import { useLanguage } from '../../i18n/language.ts'
import { useDetail } from '../../session/use-detail.ts'
import { Disclosure } from '../../ui/Disclosure.tsx'
import { escapeInvisible, Fact } from '../../ui/facts.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Chip } from '../../ui/inline.tsx'
import { FetchStatus, Warnings } from '../../ui/notices.tsx'
import { Section } from '../../ui/Section.tsx'
import { useShowMore } from '../../ui/show-more.tsx'
import { useNow } from '../../ui/state.ts'
import { useWords } from './words.ts'

const TONES = { pending: undefined, running: 'calm', done: 'good', stopped: 'alarm', stalled: 'caution' }
/** An open task's timeline is polled, since the event stream does not report the tool calls of its sessions. */
const TIMELINE_REFRESH_MS = 5000

/** Lists the tasks, latest first. `revision` must change whenever a task does. */
export function Tasks({ tasks, revision }: { tasks: Task[]; revision: string }) {
  const { format } = useLanguage()
  const [shown, more] = useShowMore(tasks.toReversed(), 8)
  return (
    <Section name="tasks" title={useWords().tasks} count={format.count(tasks.length)}>
      <div class="wi-card wi-flush">
        {shown.map((task) => (
          <TaskRow key={task.id} task={task} revision={revision} />
        ))}
        {more}
      </div>
    </Section>
  )
}

function TaskRow({ task, revision }: { task: Task; revision: string }) {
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
    <Disclosure name={task.id} subject={escapeInvisible(task.title)} aside={aside} isOpen={isOpen} onToggle={setOpen}>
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
      <Timeline task={task} revision={revision} />
    </Disclosure>
  )
}

/** Lists a task's events latest first, since a session's tool calls make the list long. */
function Timeline({ task, revision }: { task: Task; revision: string }) {
  const { format } = useLanguage()
  const words = useWords()
  const tick = Math.floor(useNow(TIMELINE_REFRESH_MS) / TIMELINE_REFRESH_MS)
  const detail = useDetail(() => get('tasks/{id}', { id: task.id }), {
    revision: `${revision} ${task.closedAt ?? tick}`,
  })
  const { timeline = [], warnings = [] } = detail.body ?? {}
  const [shown, more] = useShowMore(timeline.toReversed(), 12)
  const kinds: Record<string, string | undefined> = words.eventKinds
  return (
    <>
      <FetchStatus of={detail} />
      <Warnings summary={words.warnings(warnings.length)} warnings={warnings} />
      <ol class="wi-timeline">
        {shown.map(({ time, kind, actor, text }, i) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: Lines can repeat, and they hold no state.
          <li key={i} data-kind={kind}>
            <span class="wi-meta">{format.time(time)}</span>
            <p>
              <b>{escapeInvisible([kinds[kind], actor].filter(Boolean).join(' '))}</b> {escapeInvisible(text)}
            </p>
          </li>
        ))}
      </ol>
      {more}
    </>
  )
}
