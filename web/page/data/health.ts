import { createContext } from 'preact'
import type { Health } from '../../api/types.ts'

export const HealthContext = createContext<Health | undefined>(undefined)
