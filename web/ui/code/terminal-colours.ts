// This file turns a terminal's colour codes into styles that can be read on both the light and the dark theme.

import Anser from 'anser'
import { withOnlyColourCodes, withoutTerminalCodes } from '../terminal-codes.ts'

export interface Stretch {
  text: string
  style?: Record<string, string | undefined>
}

/** A program cannot know the background, so its named colours become the theme's own. */
const HUES: Record<string, string | undefined> = {
  black: 'var(--wi-faint)',
  red: 'var(--dsw-alias-state-error-primary)',
  green: 'var(--dsw-alias-state-success-primary)',
  yellow: 'var(--dsw-alias-state-warn-primary)',
  blue: 'var(--wi-accent)',
  magenta: 'var(--wi-violet)',
  cyan: 'var(--wi-teal)',
  white: 'var(--wi-soft)',
}

function hueOf(name: string | null | undefined, channels: string | null): string | undefined {
  const named = HUES[name?.replace(/^ansi-(bright-)?/, '') ?? '']
  return named ?? (channels ? `rgb(${channels})` : undefined)
}

export function stretchesOf(output: string): Stretch[] {
  const text = withOnlyColourCodes(output)
  // anser gives either a colour's name or its channels, and the colours beyond the first sixteen have no name.
  const names = Anser.ansiToJson(text, { use_classes: true, remove_empty: true })
  return Anser.ansiToJson(text, { remove_empty: true }).map(({ content, fg, bg, decorations }, i) => {
    const colour = hueOf(names[i]?.fg, fg)
    const ground = hueOf(names[i]?.bg, bg)
    const isDim = decorations.includes('dim')
    const style = {
      '--wi-hue': colour ?? (isDim ? 'var(--wi-faint)' : undefined),
      background: ground && `color-mix(in srgb, ${ground} 20%, transparent)`,
      fontWeight: decorations.includes('bold') ? '600' : undefined,
      fontStyle: decorations.includes('italic') ? 'italic' : undefined,
      textDecoration: decorations.includes('underline') ? 'underline' : undefined,
    }
    return { text: withoutTerminalCodes(content), style: Object.values(style).some(Boolean) ? style : undefined }
  })
}
