import { useNavigation } from '../../session/navigation.tsx'
import { Button } from '../../ui/controls.tsx'
import { HandOffSheet } from './HandOffSheet.tsx'
import { useWords } from './words.ts'

/** Offers to continue in a new session. */
export function HandOffOffer({ isPrimary }: { isPrimary?: boolean }) {
  const words = useWords()
  const { showSheet } = useNavigation()
  return (
    <>
      <Button isPrimary={isPrimary} onClick={() => showSheet((onClose) => <HandOffSheet onClose={onClose} />)}>
        {words.continue}
      </Button>
      <p class="wi-detail">{words.continueNote}</p>
    </>
  )
}
