// This page imitates the part of DSH 0.2's client that the plugin uses, and no more.
import * as React from 'react'
import { createRoot } from 'react-dom/client'

const h = React.createElement
const SLOTS = ['conversation.session.header.utilities', 'sidebar.right.pane.tab']

/** Release 0.1 left these hand-offs in the blank session's composer. */
const OLD_HAND_OFFS = `Continue the work of an earlier session, from these notes.
A stale task
There is more in _project_specs/session/.

请根据以下笔记，继续上一个会话的工作。
过时的任务
更多内容见 _project_specs/session/。
`

const state = { sessionId: 'one', openKinds: {}, types: [], registered: [], draft: `${OLD_HAND_OFFS}Typed earlier` }
/** The tests read and set these. */
const standIn = { tabsOpenedIn: [], hasComposer: true }
window.standIn = standIn
const root = createRoot(document.getElementById('app'))

function change(update) {
  update()
  root.render(h(App))
}

const composer = {
  state: { getSnapshot: () => ({ draft: state.draft }) },
  setDraft: (draft) => change(() => Object.assign(state, { draft })),
}

const services = {
  locale: { getLocale: () => ({ active: 'en' }) },
  // Only a session that is on screen, or is about to be, has a scope.
  sessions: {
    binding: () => undefined,
    scope: (id) => ([state.sessionId, state.retainedId].includes(id) ? { id } : undefined),
  },
  conversation: { input: { for: ({ id }) => (id === 'blank' && standIn.hasComposer ? composer : undefined) } },
  workspaces: { list: { getSnapshot: () => ({ items: [{ workspaceId: 'w', path: '/w', sessionIds: ['one'] }] }) } },
  uiWorkspace: {
    openSession: (sessionId) => change(() => Object.assign(state, { sessionId })),
    async connectWorkspace(workspaceId) {
      if (workspaceId !== 'w') throw new Error(`unknown workspace ${workspaceId}`)
      return 'blank'
    },
    async openWorkspace(workspaceId, beforeOpen) {
      state.retainedId = await this.connectWorkspace(workspaceId)
      try {
        beforeOpen?.(state.retainedId)
        this.openSession(state.retainedId)
      } finally {
        state.retainedId = undefined
      }
    },
  },
  sidebarRightTabs: {
    register(type) {
      state.types.push(type)
      return () => {}
    },
  },
  sidebarRight: {
    openTab(kind) {
      standIn.tabsOpenedIn.push(state.sessionId)
      change(() => Object.assign(state.openKinds, { [state.sessionId]: kind }))
    },
    close: (tabId) => change(() => delete state.openKinds[tabId]),
  },
}

const context = {
  get: (name) => services[name],
  on: () => () => {},
  effect: (setUp) => setUp(),
  inject: (names, use) => names.every((name) => name in services) && use({ ...context, ...services }),
  layout: {},
  slots: {
    inject: (slot, use) => (SLOTS.includes(slot) ? use() : () => {}),
    register: (options, component) => {
      change(() => state.registered.push({ ...options, component }))
      return () => {}
    },
  },
}

/** Hides its children until a search reveals them. React cannot express the attribute's value. */
function Fold({ children, ...attributes }) {
  const element = React.useRef()
  const [isOpen, setIsOpen] = React.useState(false)
  React.useLayoutEffect(() => {
    if (isOpen) element.current.removeAttribute('hidden')
    else element.current.setAttribute('hidden', 'until-found')
  }, [isOpen])
  React.useEffect(() => element.current.addEventListener('beforematch', () => setIsOpen(true)), [])
  return h('div', { ref: element, ...attributes }, children)
}

/** A finished turn folds its groups, each group folds its rows, and a row folds itself. */
function FinishedTurn({ turn }) {
  const row = h(Fold, { 'data-chat-anchor-key': `9:tool-callcall_${turn}_1_0` }, `The call of turn ${turn}`)
  return h(Fold, { 'data-chat-anchor-key': `group:${turn}` }, h(Fold, null, row))
}

function App() {
  const { sessionId, registered } = state
  const type = state.types.find(({ kind }) => kind === state.openKinds[sessionId])
  const header = registered.find(({ name }) => name === SLOTS[0])
  const body = type && registered.find(({ name, key }) => name === SLOTS[1] && key === type.id)
  const button = (label, onClick) => h('button', { type: 'button', key: label, onClick }, label)
  const useTabInfo = () => ({ tab: { id: sessionId, visible: true } })

  return h(
    'div',
    { key: sessionId },
    ['one', 'two'].map((id) => button(id, () => services.uiWorkspace.openSession(id))),
    h('h1', null, sessionId),
    header && h(header.component, { sessionId }),
    body && h('div', { role: 'tab' }, type.title()),
    !body && h('p', null, 'DSH’s Session panel'),
    [1, 2].map((turn) => h(FinishedTurn, { key: turn, turn })),
    sessionId === 'blank' && h('textarea', { 'aria-label': 'Composer', value: state.draft, readOnly: true }),
    body && h('aside', { style: { width: 300, height: 700 } }, h(body.component, { sessionId, useTabInfo })),
  )
}

window.__ModuleLoader__ = {
  load({ factory }) {
    const plugin = factory((name) => {
      if (name !== 'react') throw new Error(`"${name}" cannot be required`)
      return React
    })
    if (plugin.inject.every((name) => name in context)) plugin.apply(context)
  },
}
