// Nothing is read-only to root, so root runs the program as somebody else.
import { spawnSync } from 'node:child_process'
import { binary } from './process.mjs'

export const NOBODY = 65534

/** These options make a child process run without privileges. */
export const account = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {}

/** This is the reason why `account` cannot be used here, or false. */
export const noAccount =
  spawnSync(binary, ['--version'], account).status !== 0 && 'only root can run the program from where it is'
