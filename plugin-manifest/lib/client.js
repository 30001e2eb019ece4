// This is the half of the plugin that runs in DSH's page. It loads the panel from the server and finds it a place,
// and it scrolls the chat and opens sessions when the panel asks. DSH serves this one classic script, so it cannot be
// split into modules.

/** @import { ClientContext, Composer, SlotProps } from '../types/dsh.d.ts' */
/** @import { Host, JumpOptions, JumpTarget, MountedPanel, PanelModule } from '../../web/host.ts' */

window.__ModuleLoader__.load({
  id: 'workspace-inspector',
  factory(require) {
    const { createElement: h, Fragment, useEffect, useRef, useState, useSyncExternalStore } = require('react')

    const NAME = 'workspace-inspector'
    const BASE = '/__dsh-workspace-inspector/'
    const BUTTON_ID = 'workspace-inspector-overview'
    const RETRY_MS = 1500
    const POLL_MS = { armed: 1000, unarmed: 5000 }
    const LIST_TIMEOUT_MS = 10_000
    const MAX_PAGES = 2000
    const MAX_STALLED_LOADS = 20
    const MAX_UNFOLDING_PAINTS = 10

    const LABELS = {
      en: {
        overview: 'Overview',
        paused: (/** @type {number} */ count) => `${count} paused`,
        description: 'Token usage, context pressure, outline and files',
        close: 'Close the overview',
        unavailable: 'The Workspace Inspector server is not running.',
        unreachable: 'DSH does not answer. If it has stopped, start it again.',
        refused: 'Sign in to DSH as its owner to see the overview.',
        unknownSession: 'DSH does not list that session. It may be deleted, or belong to another DSH home.',
      },
      zh: {
        overview: '概览',
        paused: (/** @type {number} */ count) => `${count} 个已暂停`,
        description: 'Token 用量、上下文压力、消息目录与文件',
        close: '关闭概览',
        unavailable: 'Workspace Inspector 服务器未在运行。',
        unreachable: 'DSH 没有响应。如果它已停止，请重新启动。',
        refused: '请以所有者身份登录 DSH 后查看概览。',
        unknownSession: 'DSH 中没有此会话。它可能已被删除，或属于另一个 DSH 主目录。',
      },
    }

    // These styles are only for what shows without the server. The panel brings its own styles.
    // In a narrow window DSH's title row is full, so our button shrinks to its icon and moves down beside DSH's tabs.
    const STYLES = `
      .wi-dsh-button { display: inline-flex; gap: 6px; align-items: center; height: 32px; padding: 0 12px;
        border: 1px solid var(--dsw-alias-border-l2); border-radius: 16px; background: none; white-space: nowrap;
        color: var(--dsw-alias-label-primary); font: 13px/20px var(--dsw-font-family); cursor: pointer }
      .wi-dsh-button:hover { background: var(--dsw-alias-interactive-bg-hover) }
      .wi-dsh-button svg { width: 14px; fill: none; stroke: currentColor; stroke-width: 1.4; stroke-linecap: round }
      .wi-dsh-button:has(.wi-dsh-paused) { padding-right: 5px; border-color: var(--dsw-alias-state-warn-primary) }
      .wi-dsh-paused { padding: 0 8px; border-radius: 10px; background: var(--dsw-alias-state-warn-primary);
        color: #2b1a00; font-size: 12px; font-weight: 500 }
      @media (width < 640px) {
        #${BUTTON_ID} { position: relative; justify-content: center; width: 32px; padding: 0 }
        header:has([role=tab]) #${BUTTON_ID} { z-index: 2; top: 31px; height: 26px; margin-inline-start: -40px }
        #${BUTTON_ID} > .wi-dsh-label { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%) }
        #${BUTTON_ID} > .wi-dsh-paused { position: absolute; top: -2px; right: -2px; width: 10px; height: 10px;
          padding: 0; font-size: 0 } }
      .wi-dsh-trouble { display: grid; gap: 12px; justify-items: start; padding: 16px; overflow-wrap: anywhere;
        color: var(--dsw-alias-label-secondary); font: 13px/20px var(--dsw-font-family) }
      .wi-dsh-trouble strong { color: var(--dsw-alias-label-primary); font-weight: 500 }
      .wi-dsh-trouble code { padding: 8px 12px; border-radius: 8px; background: var(--dsw-alias-interactive-bg-hover);
        color: var(--dsw-alias-label-primary); font: 12px/18px var(--ds-font-family-code); user-select: all }
      .wi-dsh-gates { position: absolute; top: 0; right: 0; width: min(380px, 100%) }
      .wi-dsh-gates > .wi { height: auto; overflow: visible }
      .wi-dsh-announcement { inset: 16px 0 auto; max-width: min(480px, 90%); margin: 0 auto; padding: 8px 14px;
        border: 1px solid var(--dsw-alias-border-l2); border-radius: 12px; background: var(--dsw-alias-bg-base);
        box-shadow: 0 4px 24px #0002; color: var(--dsw-alias-label-primary); font: 13px/20px var(--dsw-font-family) }
      .wi-dsh-drawer { inset: 0 0 0 auto; width: min(360px, 100%); height: 100%; margin: 0; padding: 0; border: 0;
        background: var(--dsw-alias-bg-base); box-shadow: 0 0 0 1px var(--dsw-alias-border-l2), 0 0 32px #0003 }`

    /** @type {Map<string, string>} This holds the user's choices where localStorage is switched off. */
    const choices = new Map()

    /** @param {string} key */
    function readChoice(key) {
      try {
        return localStorage.getItem(`${NAME}.${key}`) ?? choices.get(key)
      } catch {
        return choices.get(key)
      }
    }

    /** @type {(key: string, value: string) => void} */
    function saveChoice(key, value) {
      choices.set(key, value)
      try {
        localStorage.setItem(`${NAME}.${key}`, value)
      } catch {}
    }

    // DSH has no call for jumping to a message, so the next functions rely on its markup.

    const sleep = (/** @type {number} */ ms) => new Promise((resolve) => setTimeout(resolve, ms))
    const nextPaint = () => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)))
    const chatRowCount = () => document.querySelectorAll('[data-chat-anchor-key]').length
    const PROMPT_KEY = '13:input-message'
    const oldestPromptId = () =>
      document
        .querySelector(`[data-chat-anchor-key^="${PROMPT_KEY}"]`)
        ?.getAttribute('data-chat-anchor-key')
        ?.slice(PROMPT_KEY.length)
    let latestJump = 0
    const abandonJump = () => void latestJump++

    const isShown = (/** @type {Element} */ row) => row.checkVisibility() && row.clientHeight > 0

    /**
     * Newer DSH releases fold a finished turn's rows away, and unfold them on the event with which a browser's own
     * search reveals a match.
     * @param {Element} row
     */
    async function unfold(row) {
      const FOLDED = '[hidden=until-found]'
      for (let paint = 0; paint < MAX_UNFOLDING_PAINTS && !isShown(row); paint++) {
        if (paint === 0 && !row.closest(FOLDED)) return
        for (const fold of document.querySelectorAll(FOLDED)) {
          if (fold.contains(row)) fold.dispatchEvent(new Event('beforematch'))
        }
        await nextPaint()
      }
    }

    /** @param {JumpTarget} target */
    async function findRow({ callId, turn, step, messageId }) {
      const keys = [
        callId && `9:tool-call${callId}`,
        step && `14:assistant-step${turn}:${step}`,
        messageId && `${PROMPT_KEY}${messageId}`,
      ]
      // History loads backwards, so once the prompt is there, so is every row that follows it.
      for (const key of keys.filter(Boolean).map((each) => CSS.escape(String(each)))) {
        // Newer releases give a step's reasoning a row of its own, which has only the second attribute.
        for (const row of document.querySelectorAll(`[data-chat-anchor-key="${key}"], [data-chat-node-key="${key}"]`)) {
          await unfold(row)
          if (isShown(row)) return row
        }
      }
    }

    /** @type {(ctx: ClientContext, sessionId: string, target: JumpTarget, options?: JumpOptions) => Promise<boolean>} */
    async function jump(ctx, sessionId, target, options) {
      const thisJump = ++latestJump
      const isWanted = () => thisJump === latestJump && !options?.signal.aborted
      const session = ctx.get('sessions')?.binding(sessionId)?.session
      if (chatRowCount() === 0) {
        const chatTab = document.querySelector('[role=tablist] [role=tab]:not(.wi *)')
        chatTab?.dispatchEvent(new MouseEvent('click', { bubbles: true }))
        await nextPaint()
      }

      // `loadOlder` also resolves when it fails or is busy, so the loop watches for progress.
      for (let page = 0, stalledLoads = 0; page < MAX_PAGES && stalledLoads < MAX_STALLED_LOADS; page++) {
        const row = isWanted() && (await findRow(target))
        if (!isWanted()) return true
        if (row) return highlight(row)
        const rowsBefore = chatRowCount()
        if (session?.getSnapshot().hasMore) {
          options?.onLoading(oldestPromptId())
          await session.loadOlder()
        }
        await nextPaint()
        stalledLoads = chatRowCount() === rowsBefore ? stalledLoads + 1 : 0
        if (stalledLoads > 0) await sleep(50)
      }
      return false
    }

    /** @param {Element} row */
    async function highlight(row) {
      // DSH restores its own position just after a page has loaded, hence the second scroll.
      for (let i = 0; i < 2; i++) {
        row.scrollIntoView({ block: row.clientHeight > innerHeight / 2 ? 'start' : 'center' })
        await nextPaint()
      }
      const glow = (/** @type {number} */ percent) => {
        const colour = `color-mix(in srgb, var(--dsw-alias-state-business-primary) ${percent}%, transparent)`
        return { backgroundColor: colour, boxShadow: `0 0 0 8px ${colour}`, borderRadius: '12px' }
      }
      row.animate([glow(18), { ...glow(18), offset: 0.6 }, glow(0)], { duration: 2400, id: NAME })
      return true
    }

    /** @type {(ctx: ClientContext, sessionId: string) => void} */
    function openSession(ctx, sessionId) {
      // Newer DSH releases have only `uiWorkspace.openSession`.
      const workspace = ctx.get('uiWorkspace')
      if (workspace?.openSession) workspace.openSession(sessionId)
      else ctx.get('sessions')?.open?.(sessionId)
    }

    /** @type {(ctx: ClientContext, sessionId: string) => Composer | undefined} */
    function composerOf(ctx, sessionId) {
      const scope = ctx.get('sessions')?.scope?.(sessionId)
      return scope && ctx.get('conversation')?.input?.for(scope)
    }

    /**
     * Puts a text before whatever the user has typed, unless it is there already.
     * @type {(composer: Composer, text: string) => void}
     */
    function addToDraft(composer, text) {
      const typed = composer.state?.getSnapshot().draft ?? ''
      composer.setDraft(typed.includes(text) ? typed : [text, typed].filter(Boolean).join('\n'))
    }

    // Logs hold a hand-off's first and last lines, so they never change. Release 0.1 wrote the last two endings.
    const HAND_OFF_STARTS = [
      'Continue the work of an earlier session, from these notes.',
      '请根据以下笔记，继续上一个会话的工作。',
    ]
    const HAND_OFF_ENDS = [
      '(End of the hand-off.)',
      '（交接结束。）',
      'There is more in _project_specs/session/.',
      '更多内容见 _project_specs/session/。',
    ]
    const anyOf = (/** @type {string[]} */ texts) => texts.map((text) => text.replace(/[.()]/g, '\\$&')).join('|')
    const HAND_OFF = new RegExp(`(?:${anyOf(HAND_OFF_STARTS)})[^]*?\\n(?:${anyOf(HAND_OFF_ENDS)})\\n?`, 'g')

    /**
     * Returns what the user typed in a draft that may hold hand-offs. If `placed` is the text that was last put there,
     * the lines that they added inside it are kept too.
     * @type {(draft: string, placed: string | undefined) => string}
     */
    function typedIn(draft, placed) {
      // The user may have taken the first or last line out of a hand-off before it was placed.
      const rest = placed && placed.search(HAND_OFF) < 0 ? draft.replace(placed, '') : draft
      const placedLines = new Set(placed?.split('\n'))
      const addedLines = (/** @type {string} */ handOff) => {
        const inner = handOff.trimEnd().split('\n').slice(1, -1)
        return inner.flatMap((line) => (placed && line.trim() && !placedLines.has(line) ? `${line}\n` : [])).join('')
      }
      return rest.replace(HAND_OFF, addedLines).replace(/^\n+/, '')
    }

    /**
     * Puts a hand-off before whatever the user has typed, in place of any earlier one.
     * @type {(sessionId: string, composer: Composer, text: string) => void}
     */
    function placeHandOff(sessionId, composer, text) {
      const placed = readChoice('hand-off-session') === sessionId ? readChoice('hand-off-text') : undefined
      const typed = typedIn(composer.state?.getSnapshot().draft ?? '', placed)
      composer.setDraft([text, typed].filter(Boolean).join('\n'))
      saveChoice('hand-off-session', sessionId)
      saveChoice('hand-off-text', text)
    }

    /**
     * Opens a workspace's blank session, and returns its id and its composer. If there is none it opens nothing, since
     * that would hide the panel, where the user can still copy the text.
     * @type {(ctx: ClientContext, workspaceId: string) => Promise<{ id: string, composer: Composer } | undefined>}
     */
    async function openBlankSession(ctx, workspaceId) {
      /** @type {{ id: string, composer: Composer } | undefined} */
      let opened
      const findComposer = (/** @type {string} */ id) => {
        const composer = composerOf(ctx, id)
        if (!composer?.setDraft) throw new Error('The new session has no composer.')
        opened = { id, composer }
      }
      const navigation = ctx.get('uiWorkspace')
      try {
        if (navigation?.openWorkspace) {
          // In these releases a session has no scope until DSH is about to show it.
          await navigation.openWorkspace(workspaceId, findComposer)
          return opened
        }
        const connector = navigation?.connectWorkspace ? navigation : ctx.get('workspaces')
        const id = await connector?.connectWorkspace?.(workspaceId)
        if (!id) return undefined
        findComposer(id)
        openSession(ctx, id)
        return opened
      } catch {
        return undefined
      }
    }

    /** @type {(ctx: ClientContext, sessionId: string, folder: string, text: string) => Promise<string | false>} */
    async function draftNewSession(ctx, sessionId, folder, text) {
      const known = ctx.get('workspaces')?.list?.getSnapshot().items ?? []
      // A subagent's session is in no workspace's list.
      const workspace =
        known.find(({ sessionIds }) => sessionIds?.includes(sessionId)) ?? known.find(({ path }) => path === folder)
      const opened = workspace && (await openBlankSession(ctx, workspace.workspaceId))
      if (!opened) return false
      // DSH reuses a blank session, and restores what was typed there once it shows.
      await nextPaint()
      placeHandOff(opened.id, opened.composer, text)
      return opened.id
    }

    /**
     * Shows a message over DSH's page, until the next click elsewhere or Escape.
     * @param {string} text
     */
    function announce(text) {
      const attributes = { className: 'wi-dsh-announcement', popover: 'auto', role: 'alert', textContent: text }
      const message = document.body.appendChild(Object.assign(document.createElement('div'), attributes))
      message.addEventListener('toggle', (event) => event.newState === 'closed' && message.remove())
      message.showPopover()
    }

    /** @type {(ctx: ClientContext, sessionId: string, text: string) => Promise<boolean>} */
    async function draftMessage(ctx, sessionId, text) {
      const composer = composerOf(ctx, sessionId)
      if (!composer?.setDraft) return false
      addToDraft(composer, text)
      return true
    }

    /**
     * Returns how many calls are paused at a breakpoint.
     * It polls index.js, since a stream in each window would take one of the browser's six connections.
     * With no rule armed and no turn running, it asks only once.
     * @param {SlotProps} props
     */
    function usePausedCount({ useSessions }) {
      const [count, setCount] = useState(0)
      const isAnyRunning = useSessions?.(({ byId }) => Object.values(byId).some((session) => session?.running))
      useEffect(() => {
        let isMounted = true
        const fetchStatus = async () => (await fetch(`${BASE}waiting.json`)).json()
        const poll = async () => {
          while (isMounted) {
            const { armed, paused = 0 } = await fetchStatus().catch(() => ({}))
            if (isMounted) setCount(paused)
            if (!armed && !isAnyRunning) return
            await sleep(armed ? POLL_MS.armed : POLL_MS.unarmed)
            await nextPaint() // A hidden page is not painted, so it does not poll.
          }
        }
        poll()
        return () => {
          isMounted = false
        }
      }, [isAnyRunning])
      return count
    }

    /** @type {PanelModule | undefined} */
    let panelModule
    let failedImports = 0

    /** @typedef {PanelModule | { problem: string, headline: 'unavailable' | 'unreachable' | 'refused' }} LoadedPanel */

    /** @returns {Promise<LoadedPanel>} */
    async function loadPanel() {
      if (panelModule) return panelModule
      try {
        const health = await fetch(`${BASE}api/v1/health`).catch(() => undefined)
        if (!health) return { problem: '', headline: 'unreachable' }
        if ([401, 403].includes(health.status)) return { problem: '', headline: 'refused' }
        if (!health.ok) return { problem: (await health.json()).error.message, headline: 'unavailable' }
        // A browser remembers a failed import, so each try has an address of its own.
        panelModule = /** @type {PanelModule} */ (await import(`${BASE}panel.js?try=${failedImports}`))
        return panelModule
      } catch (error) {
        failedImports++
        return { problem: String(error), headline: 'unavailable' }
      }
    }

    /** @param {ClientContext} ctx */
    function apply(ctx) {
      const locale = () => ctx.get('locale')?.getLocale().active ?? document.documentElement.lang
      const labels = () => (locale().startsWith('zh') ? LABELS.zh : LABELS.en)
      const onLocaleChange = (/** @type {() => void} */ listener) => ctx.on('locale/change', listener)
      const useLocale = () => useSyncExternalStore(onLocaleChange, locale)

      /** @param {{ sessionId: string, close?: () => void, onJumped?: () => void }} props */
      function Panel({ sessionId, close, onJumped }) {
        const element = useRef(/** @type {HTMLDivElement | null} */ (null))
        const mounted = useRef(/** @type {MountedPanel | undefined} */ (undefined))
        const [loaded, setLoaded] = useState(/** @type {LoadedPanel | undefined} */ (panelModule))
        /** @type {Host} */
        const host = {
          sessionId,
          locale: useLocale(),
          close,
          announce,
          openSession: (id) => openSession(ctx, id),
          draftNewSession: (folder, text) => draftNewSession(ctx, sessionId, folder, text),
          draftMessage: (text) => draftMessage(ctx, sessionId, text),
          async jump(target, options) {
            const isFound = await jump(ctx, sessionId, target, options)
            if (isFound && !options?.signal.aborted) onJumped?.()
            return isFound
          },
        }

        useEffect(() => abandonJump, [sessionId])
        useEffect(() => {
          if (loaded && 'mountPanel' in loaded) return () => mounted.current?.unmount()
          const timer = setTimeout(() => loadPanel().then(setLoaded), loaded ? RETRY_MS : 0)
          return () => clearTimeout(timer)
        }, [loaded])
        useEffect(() => {
          if (mounted.current) return mounted.current.update(host)
          if (element.current && loaded && 'mountPanel' in loaded)
            mounted.current = loaded.mountPanel(element.current, host)
        })

        if (!loaded || 'mountPanel' in loaded)
          return h('div', { key: 'panel', ref: element, style: { height: '100%' } })
        return h(
          'div',
          { className: 'wi-dsh-trouble', role: 'alert' },
          h('strong', null, labels()[loaded.headline]),
          ...loaded.problem.split('`').map((part, i) => h(i % 2 ? 'code' : 'span', { lang: 'en' }, part)),
          close && h('button', { type: 'button', className: 'wi-dsh-button', onClick: close }, labels().close),
        )
      }

      /** @type {(close: () => void) => () => void} */
      const rememberingClose = (close) => () => {
        saveChoice('closed', 'yes')
        close()
        document.getElementById(BUTTON_ID)?.focus()
      }

      /**
       * Shows the panel in the details column, which DSH has up to 0.1.3.
       * @param {SlotProps} props
       */
      function DetailsColumn(props) {
        // DSH closes its column on a switch of session, and again when a new session gets its first prompt.
        const isBlank = props.useSessions?.((state) => state.byId[props.sessionId]?.blank)
        useEffect(() => {
          if (!isBlank && readChoice('closed') !== 'yes') ctx.layout.openDetails?.()
        }, [props.sessionId, isBlank])
        const close = rememberingClose(() => ctx.layout.closeDetails?.())
        const column = { 'data-wi-column': true, style: { height: '100%', overflow: 'hidden' } }
        return h('div', column, h(Panel, { sessionId: props.sessionId, close }))
      }

      /**
       * Shows the panel in a tab of the sidebar, which DSH has from 0.1.5. The tab opens only when the user asks,
       * because an expanded sidebar hides DSH's own Session panel and turn rail.
       * @param {SlotProps} props
       */
      function SidebarTab({ sessionId, useTabInfo }) {
        const tabId = useTabInfo?.().tab?.id
        const sidebar = ctx.get('sidebarRight')
        return h(Panel, {
          sessionId,
          close: tabId && sidebar?.close ? rememberingClose(() => sidebar.close?.(tabId)) : undefined,
        })
      }

      /** @param {SlotProps} props */
      function OverviewButton(props) {
        useLocale()
        const pausedCount = usePausedCount(props)
        const [hasDrawer, setHasDrawer] = useState(false)

        const open = async () => {
          saveChoice('closed', 'no')
          if (pausedCount > 0) loadPanel().then((loaded) => 'mountPanel' in loaded && loaded.showBreakpoints?.())
          const sidebar = ctx.get('sidebarRight')
          if (sidebar) return sidebar.openTab(NAME)
          ctx.layout.openDetails?.()
          // In a narrow window DSH gives the column no room at all.
          await sleep(250)
          setHasDrawer(!document.querySelector('[data-wi-column]')?.clientWidth)
        }
        const icon = h(
          'svg',
          { viewBox: '0 0 14 14', 'aria-hidden': true },
          h('path', { d: 'M2.5 12V7.5M7 12V2M11.5 12V5' }),
        )
        return h(
          Fragment,
          null,
          h(
            'button',
            { type: 'button', id: BUTTON_ID, className: 'wi-dsh-button', title: labels().overview, onClick: open },
            icon,
            h('span', { className: 'wi-dsh-label' }, labels().overview),
            pausedCount > 0 && h('span', { className: 'wi-dsh-paused' }, labels().paused(pausedCount)),
          ),
          hasDrawer && h(Drawer, { sessionId: props.sessionId, close: () => setHasDrawer(false) }),
        )
      }

      /**
       * The drawer covers the chat, so it closes after a jump, and when the window may have room for the column again.
       * @param {{ sessionId: string, close: () => void }} props
       */
      function Drawer({ sessionId, close }) {
        const element = useRef(/** @type {HTMLDivElement | null} */ (null))
        useEffect(() => {
          element.current?.showPopover()
          element.current?.addEventListener('toggle', (event) => event.newState === 'closed' && close())
          const width = innerWidth
          const onResize = () => innerWidth > width && close()
          addEventListener('resize', onResize)
          return () => removeEventListener('resize', onResize)
        }, [])
        const drawer = { className: 'wi-dsh-drawer', popover: 'auto', ref: element }
        return h('div', drawer, h(Panel, { sessionId, close, onJumped: close }))
      }

      /**
       * Shows the paused gates while no session is open, or only a blank one. DSH then has no place for the panel.
       * @param {SlotProps} props
       */
      function Gates({ useSessions }) {
        const element = useRef(/** @type {HTMLDivElement | null} */ (null))
        const language = useLocale()
        const hasPanel = useSessions?.(({ current, byId }) => Boolean(current) && !byId[current ?? '']?.blank)
        useEffect(() => {
          if (hasPanel) return
          let isWanted = true
          /** @type {(() => void) | undefined} */
          let unmount
          const mount = async () => {
            // The first wait lets DSH restore the session that was open.
            for (await sleep(RETRY_MS); isWanted; await sleep(POLL_MS.unarmed)) {
              const loaded = await loadPanel()
              if (!('mountPanel' in loaded)) continue
              if (isWanted && element.current) unmount = loaded.mountGates?.(element.current, language)
              return
            }
          }
          mount()
          return () => {
            isWanted = false
            unmount?.()
          }
        }, [hasPanel, language])
        return h('div', { className: 'wi-dsh-gates', ref: element })
      }

      /**
       * Opens the session that the address names as `#open-session=ID`, since DSH has no addresses for sessions.
       * @param {SlotProps} props
       */
      function SessionLink({ useSessions }) {
        const wantedId = () => new URLSearchParams(location.hash.slice(1)).get('open-session')
        const [id, setId] = useState(wantedId)
        const isListed = useSessions?.(({ byId }) => Boolean(id && byId[id]))
        useEffect(() => {
          const follow = () => setId(wantedId())
          addEventListener('hashchange', follow)
          return () => removeEventListener('hashchange', follow)
        }, [])
        useEffect(() => {
          if (!id) return
          if (!isListed) {
            const timer = setTimeout(() => announce(labels().unknownSession), LIST_TIMEOUT_MS)
            return () => clearTimeout(timer)
          }
          openSession(ctx, id)
          history.replaceState(null, '', location.pathname + location.search)
          setId(null)
        }, [id, isListed])
        return null
      }

      /** @type {(scope: ClientContext, name: string, options: object, component: (props: SlotProps) => any) => void} */
      const fillSlot = (scope, name, options, component) =>
        scope.effect(() => scope.slots.inject(name, () => scope.slots.register({ name, ...options }, component)))

      ctx.effect(() => {
        const style = Object.assign(document.createElement('style'), { textContent: STYLES })
        document.head.append(style)
        return () => style.remove()
      })
      fillSlot(ctx, 'conversation.session.header.utilities', { id: NAME, order: 100 }, OverviewButton)
      fillSlot(ctx, 'shell.overlay', { id: NAME }, Gates)
      fillSlot(ctx, 'shell.overlay', { id: `${NAME}-link` }, SessionLink)
      // Older DSH releases have the details column and newer ones the sidebar, so only one of these takes effect.
      fillSlot(ctx, 'details', { priority: -1 }, DetailsColumn)
      ctx.inject(['sidebarRightTabs', 'sidebarRight'], (scope) => {
        const title = () => labels().overview
        const guide = [{ id: 'main', order: 50, title, description: () => labels().description }]
        scope.effect(() => scope.sidebarRightTabs.register({ id: NAME, kind: NAME, title, guide }))
        fillSlot(scope, 'sidebar.right.pane.tab', { key: NAME }, SidebarTab)
      })
    }

    return { inject: ['slots', 'layout'], apply }
  },
})
