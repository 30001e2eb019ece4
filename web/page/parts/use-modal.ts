import { useContext, useLayoutEffect, useRef } from 'preact/hooks'
import { ShownContext } from '../../ui/Root.tsx'

/** Returns the attributes of a modal `<dialog>`, which Escape closes if there is an `onClose`. */
export function useModal(onClose: (() => void) | undefined) {
  const ref = useRef<HTMLDialogElement>(null)
  const isShown = useContext(ShownContext)
  // A dialog left open on a hidden page would block the page that is shown.
  useLayoutEffect(() => {
    const dialog = ref.current
    if (isShown) dialog?.showModal()
    return () => dialog?.close() // Closing also restores the focus.
  }, [isShown])

  return {
    ref,
    // "close" is queued, so it could arrive after the key that opens the next dialog. "cancel" is sent at once.
    onCancel: onClose,
    onClose() {
      if (!isShown || !ref.current?.isConnected || ref.current.open) return
      if (onClose) onClose()
      else ref.current.showModal()
    },
  }
}
