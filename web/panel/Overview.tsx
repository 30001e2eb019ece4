import { useLanguage } from '../i18n/language.ts'
import { useSession } from '../session/use-session.ts'
import { Warnings } from '../ui/notices.tsx'
import { BlindSpots } from './BlindSpots.tsx'
import { ContextCard } from './ContextCard.tsx'
import { FileTree } from './FileTree.tsx'
import { Outline } from './Outline.tsx'
import { UsageCard } from './UsageCard.tsx'

export function Overview() {
  const { say } = useLanguage()
  const { session, update } = useSession()
  return (
    <>
      {update && (
        <>
          <Warnings summary={say.warnings(update.session.warnings.length)} warnings={update.session.warnings} />
          <Warnings summary={say.serverWarnings(update.stateWarnings.length)} warnings={update.stateWarnings} />
          <UsageCard usage={update.usage} />
          <ContextCard context={update.context} />
          <BlindSpots codes={update.session.blindSpots} />
          <Outline />
        </>
      )}
      {session && <FileTree key={session.cwd} root={session.cwd} />}
    </>
  )
}
