import type { FileChange, Tier } from '../api/checkpoint-types.ts'
import { about, get, post } from '../api/client.ts'

export interface SaveRequest {
  tier: Tier
  topic?: string
  language: 'en' | 'zh'
  preview?: boolean
}

export async function save(id: string, request: SaveRequest): Promise<FileChange[]> {
  return (await (await post(about(id, 'checkpoint'), request)).json()).files
}

export async function handOff(id: string): Promise<string> {
  return (await get<{ text: string }>(about(id, 'hand-off'))).text
}
