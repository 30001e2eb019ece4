// This page imitates the part of DSH 0.1.5's client API that is documented for a sidebar tab, and no more.
import * as React from 'react'
import { createRoot } from 'react-dom/client'

const h = React.createElement
const SLOTS = ['conversation.session.header.utilities', 'sidebar.right.pane.tab']

const state = { sessionId: 'one', openKinds: {}, types: [], registered: [] }
const root = createRoot(document.getElementById('app'))

function change(update) {
  update()
  root.render(h(App))
}

const services = {
  locale: { getLocale: () => ({ active: 'en' }) },
  uiWorkspace: { openSession: (sessionId) => change(() => Object.assign(state, { sessionId })) },
  sidebarRightTabs: {
    register(type) {
      state.types.push(type)
      return () => {}
    },
  },
  sidebarRight: {
    openTab: (kind) => change(() => Object.assign(state.openKinds, { [state.sessionId]: kind })),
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
    ['one', 'two', 'three'].map((id) => button(id, () => services.uiWorkspace.openSession(id))),
    h('h1', null, sessionId),
    header && h(header.component, { sessionId }),
    body && h('div', { role: 'tab' }, type.title()),
    body && button('DSH closes the tab', () => services.sidebarRight.close(sessionId)),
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
