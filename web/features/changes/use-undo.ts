// This file asks the server to preview an undo, and then to do what it previewed.

import { useEffect, useState } from 'preact/hooks'
import { ApiError, type BodyOf, post, problemOf } from '../../api/client.ts'
import type { Problem, Undo } from '../../api/types.ts'
import { useSession } from '../../session/use-session.ts'
import { useChanges } from './use-changes.ts'

export type UndoRequest = Omit<BodyOf<'sessions/{id}/undo'>, 'force' | 'plan'>

interface State {
  request: UndoRequest
  /** This is always the answer to `request`. */
  report?: Undo
  /** Says why a whole request was refused. */
  problem?: Problem
  isBusy?: boolean
}

const isReport = (body: object): body is Undo => 'failed' in body

export function useUndo(first: UndoRequest) {
  const { id } = useSession()
  const { refresh } = useChanges()
  const [state, setState] = useState<State>({ request: first, isBusy: true })

  const preview = async (request: UndoRequest, problem?: Problem) => {
    setState({ request, isBusy: true })
    try {
      setState({ request, problem, report: await post('sessions/{id}/undo', { id }, request) })
    } catch (error) {
      setState({ request, problem: problemOf(error) })
    }
  }
  // biome-ignore lint/correctness/useExhaustiveDependencies: A preview changes only when the user asks for another.
  useEffect(() => void preview(first), [])

  const { request, report, isBusy } = state
  const confirm = async (plan: string) => {
    setState({ request, report, isBusy: true })
    try {
      setState({ request, report: await post('sessions/{id}/undo', { id }, { ...request, force: true, plan }) })
    } catch (error) {
      const problem = problemOf(error)
      if (error instanceof ApiError && isReport(error.body)) setState({ request, report: error.body })
      else if (problem.code === 'plan-changed') await preview(request, problem)
      else setState({ request, report, problem })
    }
    refresh()
  }
  const plan = report?.plan
  return { ...state, preview, confirm: plan && !isBusy ? () => confirm(plan) : undefined }
}
