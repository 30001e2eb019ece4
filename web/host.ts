/** The program that shows the panel passes it this object. The DSH plugin is type-checked against this file. */
export interface Host {
  sessionId: string
  locale: string
  /** Scrolls the host's chat to a place and highlights it. Resolves to false if it is not there. */
  jump?(target: JumpTarget, options?: JumpOptions): Promise<boolean>
  /** Shows one of DSH's sessions. */
  openSession?(sessionId: string): void
  /**
   * Opens a new session in `folder`, with the hand-off `text` unsent in its composer, in place of any earlier one.
   * Resolves to its id, or to false if it cannot. An older plugin resolves to true in place of the id.
   */
  draftNewSession?(folder: string, text: string): Promise<string | boolean>
  /** Shows a short message that outlasts the panel, which a switch of session replaces. */
  announce?(text: string): void
  /** Puts `text` in the composer of the session on show, unsent. Resolves to false if it cannot. */
  draftMessage?(text: string): Promise<boolean>
  close?(): void
}

/** Identifies a place in the chat. The host uses the most exact field for which the chat has a row. */
export interface JumpTarget {
  callId?: string | null
  turn?: number
  step?: number
  /** This is the id of the last prompt before the place. */
  messageId?: string
}

export interface JumpOptions {
  /** Aborting it stops the loading of older history. */
  signal: AbortSignal
  /** The host calls this before it loads each page of older history, with the id of the oldest prompt that it has. */
  onLoading(oldestMessageId: string | undefined): void
}

export interface MountedPanel {
  update(host: Host): void
  unmount(): void
}

/** These are the exports of panel.js. */
export interface PanelModule {
  mountPanel(element: HTMLElement, host: Host): MountedPanel
  /** Switches every panel, and the next one mounted, to the Breakpoints tab. An older server's panel.js lacks it. */
  showBreakpoints?(): void
  /** Shows the paused gates, or nothing while there are none, and returns a function that unmounts them. */
  mountGates?(element: HTMLElement, locale: string): () => void
}
