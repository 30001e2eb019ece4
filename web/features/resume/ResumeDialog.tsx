// This folder leads back to a session in its own agent. This file is the page's dialog, and the buttons that open it.

import { type ComponentChildren, createContext } from 'preact'
import { useContext, useState } from 'preact/hooks'
import { get, pageUrl } from '../../api/client.ts'
import type { Resume } from '../../api/types.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { useModal } from '../../page/parts/use-modal.ts'
import { useQuery } from '../../page/parts/use-query.tsx'
import { agentName } from '../../session/agents.ts'
import { Copyable } from '../../ui/code/CodeBlock.tsx'
import { IconButton } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { FetchStatus } from '../../ui/notices.tsx'
import { useResumeWords } from './words.ts'

interface Target {
  id: string
  title: string
  agent: string
}

const OpenContext = createContext<(target: Target) => void>(() => {})

/** Holds the one dialog that every `ResumeButton` opens, since a row may leave its list while that is open. */
export function ResumeProvider({ children }: { children: ComponentChildren }) {
  const [target, setTarget] = useState<Target>()
  return (
    <OpenContext.Provider value={setTarget}>
      {children}
      {target && <ResumeDialog target={target} onClose={() => setTarget(undefined)} />}
    </OpenContext.Provider>
  )
}

export function ResumeButton({ tabIndex, ...target }: Target & { tabIndex?: number }) {
  const open = useContext(OpenContext)
  const label = useResumeWords().resumeIn(agentName(target.agent))
  return <IconButton icon="resume" label={label} tabIndex={tabIndex} onClick={() => open(target)} />
}

function ResumeDialog({ target, onClose }: { target: Target; onClose(): void }) {
  const { say } = usePageLanguage()
  const heading = useResumeWords().resumeIn(agentName(target.agent))
  const answer = useQuery({ id: target.id }, (query) => get('sessions/{id}/resume', query), {
    isLive: false,
    canExpire: ({ url }) => url !== null,
  })
  return (
    <dialog class="wi-dialog wi-resume" aria-label={heading} {...useModal(onClose)}>
      <div class="wi-heading">
        <h2 class="wi-text">{heading}</h2>
        <IconButton icon="close" label={say.close} onClick={onClose} />
      </div>
      <div class="wi-resume-body">
        <bdi class="wi-text wi-name">{target.title}</bdi>
        <FetchStatus of={answer} />
        {answer.body && <ResumeOptions options={answer.body} isOfParent={answer.body.sessionId !== target.id} />}
      </div>
    </dialog>
  )
}

/** Behind DSH's proxy the browser may be on another machine, where only this page's own origin leads to DSH. */
function reachable(url: string): string {
  const isBehindProxy = new URL(pageUrl({})).pathname !== '/'
  return isBehindProxy ? `/${new URL(url).hash}` : url
}

function ResumeOptions({ options, isOfParent }: { options: Resume; isOfParent: boolean }) {
  const words = useResumeWords()
  const { command, url, pageRunning, obstacle } = options
  const agent = agentName(options.agent)
  if (!command && !url) return <p>{obstacle?.code === 'no-parent-session' ? words.parentGone : words.noCommand}</p>
  return (
    <>
      {isOfParent && <p class="wi-detail">{words.ofParent}</p>}
      <p class="wi-detail">{url ? (pageRunning ? words.running : words.startFirst)(agent) : words.run}</p>
      {command && !pageRunning && (
        <Copyable text={command}>
          <pre class="wi-code" dir="ltr">
            {command}
          </pre>
        </Copyable>
      )}
      {obstacle && (
        <div class="wi-notice" data-tone="caution">
          <Icon name="warning" />
          <p>{words.folderGone}</p>
        </div>
      )}
      {url && (
        <a class="wi-button wi-primary" href={reachable(url)} target="_blank" rel="noreferrer">
          {words.openIn(agent)}
        </a>
      )}
    </>
  )
}
