import { useState } from 'preact/hooks'
import type { OperationReport } from '../../api/types.ts'
import { usePageLanguage } from '../../page/parts/language.ts'
import { IconButton } from '../../ui/controls.tsx'
import { RemovalDialog } from './RemovalDialog.tsx'
import type { Removal } from './routes.ts'

/** Previews the deletion of one session, and carries it out. */
export function DeleteButton({ id, onDone }: { id: string; onDone(report: OperationReport): void }) {
  const { say } = usePageLanguage()
  const [removal, setRemoval] = useState<Removal>()
  const close = () => setRemoval(undefined)
  const finish = (report: OperationReport) => {
    close()
    onDone(report)
  }
  return (
    <>
      <IconButton
        icon="trash"
        label={say.largest.deleteThis}
        onClick={() => setRemoval({ route: 'delete', body: { ids: [id] } })}
      />
      {removal && <RemovalDialog removal={removal} onChange={setRemoval} onDone={finish} onCancel={close} />}
    </>
  )
}
