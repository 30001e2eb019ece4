import { get, post } from '../api/client.ts'
import type { Answer, Hits, NewRule, Rule, Task, TaskStory } from './types.ts'

export async function fetchAll(pastHits: number) {
  const [{ rules }, hits, { tasks }] = await Promise.all([
    get<{ rules: Rule[] }>('breakpoints'),
    get<Hits>('hits', { limit: pastHits }),
    get<{ tasks: Task[] }>('tasks'),
  ])
  return { rules, hits, tasks }
}

export const fetchTask = (id: string) => get<TaskStory>(`tasks/${encodeURIComponent(id)}`)

export const addRule = (rule: NewRule) => post('breakpoints', rule)

export const changeRule = (id: string, change: 'enable' | 'disable' | 'remove') =>
  post(`breakpoints/${id}/${change}`, {})

export const answerHit = (id: number, answer: Answer, message = '') =>
  post(`hits/${id}`, { answer, message: message.trim() || undefined })
