/** What the program that shows the panel hands to it. The DSH plugin is checked against these types. */
export interface Host {
  sessionId: string
  locale: string
  /** Scrolls the host's chat to a prompt and highlights it. Resolves to false if it is not there. */
  jump?(messageId: string): Promise<boolean>
  close?(): void
}

export interface MountedPanel {
  update(host: Host): void
  unmount(): void
}

/** What panel.js exports. */
export interface PanelModule {
  mountPanel(element: HTMLElement, host: Host): MountedPanel
}
