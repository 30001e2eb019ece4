// Turns the plugin's settings into the server's command line. The server checks the values and says what is wrong.
import { existsSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

const PROGRAM = 'workspace-inspector'

/** A setting that holds a list gives its flag once for each item. */
const FLAGS = {
  maxEntriesPerDir: '--max-entries-per-dir',
  roots: '--root',
  openCommand: '--open-command',
  autoCheckpoint: '--auto-checkpoint',
  stateDir: '--state-dir',
  configFile: '--config',
  port: '--port',
}
const KEYS = ['binary', ...Object.keys(FLAGS)]

/**
 * Keys are matched in any letter case, as they are in the config file.
 * @param {Record<string, unknown>} settings
 * @param {string} key
 * @returns {string[]}
 */
function valuesOf(settings, key) {
  const value = Object.entries(settings).find(([typed]) => typed.toLowerCase() === key.toLowerCase())?.[1]
  return [value ?? []].flat().map(String)
}

/** @param {string} path */
const expandTilde = (path) => path.replace(/^~(?=\/)/, homedir)

/** @param {Record<string, unknown>} settings */
export function unknownKeyWarnings(settings) {
  return Object.keys(settings)
    .filter((typed) => !KEYS.some((key) => key.toLowerCase() === typed.toLowerCase()))
    .map((typed) => `the setting "${typed}" is unknown and ignored. Known are: ${KEYS.join(', ')}`)
}

/**
 * Returns the `binary` setting, or else the program packed for this platform, or else the one on PATH.
 * @param {Record<string, unknown>} settings
 */
export function binaryToRun(settings) {
  const [chosen] = valuesOf(settings, 'binary')
  if (chosen) return expandTilde(chosen)
  const name = process.platform === 'win32' ? `${PROGRAM}.exe` : PROGRAM
  const packed = fileURLToPath(new URL(`../native/${process.platform}-${process.arch}/bin/${name}`, import.meta.url))
  return existsSync(packed) ? packed : PROGRAM
}

/**
 * @param {Record<string, unknown>} settings
 * @param {string | undefined} sessionFolder This DSH keeps its logs there.
 * @param {string[]} keys
 */
function flagsFor(settings, sessionFolder, keys) {
  return [
    ...(sessionFolder ? [`--session-dir=dsh=${sessionFolder}`] : []),
    ...Object.entries(FLAGS)
      .filter(([key]) => keys.includes(key))
      .flatMap(([key, flag]) => valuesOf(settings, key).map((value) => `${flag}=${value}`)),
  ]
}

/**
 * @param {Record<string, unknown>} settings
 * @param {string | undefined} sessionFolder
 */
export function serveArguments(settings, sessionFolder) {
  return ['serve', '--json', '--port=0', '--no-demo', '--exit-with-stdin', ...flagsFor(settings, sessionFolder, KEYS)]
}

/**
 * @param {Record<string, unknown>} settings
 * @param {string | undefined} sessionFolder
 */
export function hookArguments(settings, sessionFolder) {
  return ['hook', '--agent=dsh', ...flagsFor(settings, sessionFolder, ['stateDir', 'configFile'])]
}

function defaultStateHome() {
  if (process.platform === 'win32') return process.env.LOCALAPPDATA || '~/AppData/Local'
  return process.platform === 'darwin' ? '~/Library/Application Support' : '~/.local/state'
}

/**
 * Guesses the state folder without running the program. The guess misses a folder that is set in the config file.
 * @param {Record<string, unknown>} settings
 */
export function likelyStateFolder(settings) {
  const [chosen] = valuesOf(settings, 'stateDir')
  if (chosen) return expandTilde(chosen)
  return join(process.env.XDG_STATE_HOME || expandTilde(defaultStateHome()), PROGRAM)
}

/**
 * Rewords the server's message about a flag, so that it names the setting that the user wrote.
 * @param {string} problem
 */
export function inTermsOfSettings(problem) {
  const [key, flag] = Object.entries(FLAGS).find(([, flag]) => problem.includes(`${flag}: `)) ?? []
  return flag ? problem.replace(`${flag}:`, `"${key}" in cordis.patch.yml`).replace(' See --help.', '') : problem
}
