import { api } from '../api/client.ts'
import type { TouchedFile } from '../api/detail-types.ts'
import { type Detail, useDetail } from './use-detail.ts'
import { useSession } from './use-session.ts'

/** None for a log that has no figures. */
export function useTouchedFiles(): Detail<TouchedFile[]> {
  const { id, update } = useSession()
  return useDetail(async () => (update ? (await api.touchedFiles(id)).files : []))
}
