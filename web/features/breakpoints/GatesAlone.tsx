import { useCallback, useRef, useState } from 'preact/hooks'
import { type Message, Toast, ToastContext } from '../../ui/Toast.tsx'
import { PausedGates } from './PausedGates.tsx'

/** Floats the paused gates over a host that has no session open, and so no panel. */
export function GatesAlone({ ids }: { ids: number[] }) {
  const [toast, setToast] = useState<Message | null>(null)
  const clearToast = useCallback(() => setToast(null), [])
  const box = useRef<HTMLDivElement>(null)
  return (
    <div class="wi-gates-alone" ref={box} tabIndex={-1}>
      <ToastContext.Provider value={setToast}>
        <PausedGates ids={ids} moveFocus={() => box.current?.focus()} />
      </ToastContext.Provider>
      {toast && <Toast message={toast} onDone={clearToast} />}
    </div>
  )
}
