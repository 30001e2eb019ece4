// This folder exports a conversation. This file is the card in the Activity tab, and file/ is what an HTML export holds.

import { useRef } from 'preact/hooks'
import { useNavigation } from '../../session/navigation.tsx'
import { adoptStyles } from '../../ui/adopt-styles.ts'
import { Button } from '../../ui/controls.tsx'
import { Icon } from '../../ui/Icon.tsx'
import { Section } from '../../ui/Section.tsx'
import { FIRST_CHOICES, ShareSheet } from './ShareSheet.tsx'
import styles from './share.css' with { type: 'text' }
import { FORMAT_NAMES, useDownload } from './use-download.ts'
import { useShareWords } from './words.ts'

adoptStyles(styles)

export function ExportCard() {
  const words = useShareWords()
  const { showSheet } = useNavigation()
  const [busyFormat, save] = useDownload()
  // The choices outlive the sheet, which closes when the user goes to read a place in it.
  const kept = useRef(FIRST_CHOICES)
  return (
    <Section name="export" title={words.export}>
      <div class="wi-card">
        <p class="wi-detail">{words.shareNote}</p>
        <div class="wi-buttons">
          <Button isPrimary onClick={() => showSheet((onClose) => <ShareSheet kept={kept} onClose={onClose} />)}>
            {words.open}
          </Button>
        </div>
        <p class="wi-detail wi-card-footer">{words.wholeNote}</p>
        <div class="wi-buttons">
          {(['markdown', 'json'] as const).map((format) => (
            <Button key={format} onClick={() => save({ format })}>
              <Icon name={busyFormat === format ? 'running' : 'download'} />
              {FORMAT_NAMES[format]}
            </Button>
          ))}
        </div>
      </div>
    </Section>
  )
}
