/** What the program that shows the panel hands to it. The DSH plugin is checked against these types. */
export interface Host {
  sessionId: string
  locale: string
  /** Scrolls the host's chat to a place and highlights it. Resolves to false if it is not there. */
  jump?(target: JumpTarget): Promise<boolean>
  openSession?(sessionId: string): void
  /** Opens a new session in the workspace at `folder`, with `text` unsent in its composer. Resolves to false if it cannot. */
  draftNewSession?(folder: string, text: string): Promise<boolean>
  close?(): void
}

/** The most exact of these that the chat has a row for. */
export interface JumpTarget {
  callId?: string | null
  turn?: number
  step?: number
  /** Of the last prompt before it. */
  messageId?: string
}

export interface MountedPanel {
  update(host: Host): void
  unmount(): void
}

/** What panel.js exports. */
export interface PanelModule {
  mountPanel(element: HTMLElement, host: Host): MountedPanel
  /** Turns every panel to that tab, and has the next one open on it. An older server's panel.js lacks it. */
  showBreakpoints?(): void
}
