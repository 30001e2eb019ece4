import { basename, delimiter, dirname, resolve } from 'node:path'

/**
 * Lets the model run the program by its bare name, which the saved notes and the lines for AGENTS.md use. DSH's shells
 * inherit this process's PATH. The folder goes last, so it hides none of the user's own programs.
 * @param {string} program
 * @returns {() => void} It takes the folder off PATH again.
 */
export function addToShellPath(program) {
  const folders = () => process.env.PATH?.split(delimiter) ?? []
  const folder = resolve(dirname(program))
  const isBareName = basename(program) === program
  // Setting a PATH where there is none would turn off the shell's default one.
  if (isBareName || !process.env.PATH || folder.includes(delimiter) || folders().includes(folder)) return () => {}
  process.env.PATH += delimiter + folder
  return () => {
    const others = folders().filter((each) => each !== folder)
    process.env.PATH = others.join(delimiter)
  }
}
