// These types describe the parts of DSH that the plugin uses. An optional member is missing from some DSH release.
import type { IncomingMessage, ServerResponse } from 'node:http'
import type { ComponentType } from 'react'

type Disposer = () => void

interface Context<Services> {
  /** Returns a service that is not in the plugin's `inject`, if it exists. */
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  effect(setUp: () => Disposer): void
  inject(names: (keyof Services)[], whenAllExist: (scope: this & Services) => void): void
}

export interface Session {
  id: string
  header?: { cwd?: string; origin?: string; parentSession?: string }
}

export interface Agent {
  session: Session
  cancel(cause: { kind: 'user' }, options: { keepInbox: boolean }): void
}

export interface ToolCall {
  name: string
  arguments: unknown
  callId: string
  agent?: Agent
  signal: AbortSignal
}

type Decision = { kind: string; reason?: string }

/** Someone whom DSH has admitted. */
export interface Peer {
  principal?: { kind: string }
}

interface HostServices {
  agents: { get(sessionId: string): Agent | undefined }
  connection: {
    admit?(request: IncomingMessage): { peer: Peer } | { rejection: number }
    requestRejection?(request: IncomingMessage): number | undefined
  }
  sessionPersistence: { config?: { root?: string } }
  sessions: { list?(): { id: string }[] }
  webRuntime: { trustedHosts?: string[] }
}

export interface HostContext extends Context<HostServices> {
  on(event: 'session/created' | 'session/disposed', listener: () => void): Disposer
  on(event: 'session/event', listener: (session: Session, event: { type: string }) => void): Disposer
  on(
    event: 'tools/pre-execute',
    listener: (call: ToolCall, next: () => Promise<Decision>) => Promise<Decision>,
  ): Disposer
  webServer: {
    port?: number
    register(route: {
      kind: 'prefix'
      path: string
      auth: 'required'
      handler(request: IncomingMessage, response: ServerResponse, peer?: Peer): Promise<void>
    }): Disposer
  }
}

export interface ChatSession {
  getSnapshot(): { hasMore: boolean }
  loadOlder(): Promise<unknown>
}

export interface Composer {
  state?: { getSnapshot(): { draft?: string } }
  setDraft(text: string): void
}

interface ClientServices {
  locale: { getLocale(): { active: string } }
  conversation: { input?: { for(sessionScope: object): Composer } }
  sessions: {
    binding(sessionId: string): { session: ChatSession } | undefined
    open?(sessionId: string): void
    scope?(sessionId: string): object | undefined
  }
  workspaces: {
    list?: { getSnapshot(): { items: { workspaceId: string; path: string; sessionIds?: string[] }[] } }
    /** Returns the id of the workspace's blank session, which it creates if there is none. */
    connectWorkspace?(workspaceId: string): Promise<string>
  }
  uiWorkspace: {
    openSession?(sessionId: string): void
    connectWorkspace?(workspaceId: string): Promise<string>
    /** Opens the workspace's blank session. It skips `beforeOpen` if the user has gone elsewhere, and stops if that throws. */
    openWorkspace?(workspaceId: string, beforeOpen: (sessionId: string) => void): Promise<void>
  }
  sidebarRight: { openTab(kind: string): void; close?(tabId: string): void }
  sidebarRightTabs: {
    register(type: {
      id: string
      kind: string
      title(): string
      guide: { id: string; order: number; title(): string; description(): string }[]
    }): Disposer
  }
}

export interface SlotProps {
  sessionId: string
  useSessions?<Value>(
    select: (state: {
      current?: string
      byId: Record<string, { blank?: boolean; running?: boolean } | undefined>
    }) => Value,
  ): Value
  useTabInfo?(): { tab?: { id?: string } }
}

export interface ClientContext extends Context<ClientServices> {
  on(event: 'locale/change', listener: () => void): Disposer
  layout: { openDetails?(): void; closeDetails?(): void }
  slots: {
    inject(slot: string, whileItExists: () => Disposer): Disposer
    register(options: { name: string } & Record<string, unknown>, component: ComponentType<SlotProps>): Disposer
  }
}

declare global {
  interface Window {
    __ModuleLoader__: {
      load(module: {
        id: string
        factory(require: (name: 'react') => typeof import('react')): {
          inject: string[]
          apply(ctx: ClientContext): void
        }
      }): void
    }
  }
}
