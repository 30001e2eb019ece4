import { useRef } from 'preact/hooks'
import { api } from '../api/client.ts'
import type { ModelCall } from '../api/detail-types.ts'
import { type Detail, useDetail } from '../session/use-detail.ts'
import { useSession } from '../session/use-session.ts'

/** The calls that sent the conversation. Only those that can have changed are fetched again. */
export function useCalls(): Detail<ModelCall[]> {
  const { id, update } = useSession()
  const held = useRef({ basis: '', settled: [] as ModelCall[] })
  return useDetail(async () => {
    const basis = `${update?.outline.epoch} ${update?.pricesRevision}`
    const kept = basis === held.current.basis ? held.current.settled : []
    const calls = kept.concat((await api.calls(id, kept.length)).calls)
    held.current = { basis, settled: calls.slice(0, update?.outline.settledCalls) }
    return calls.filter(
      ({ purpose, promptTokens }) => purpose !== 'compaction' && purpose !== 'aside' && promptTokens > 0,
    )
  })
}
