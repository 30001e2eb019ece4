// Numbers within sentences. English and Chinese group their digits alike.

export const number = (n: number) => n.toLocaleString('en')

/** With an English noun. */
export const count = (n: number, noun: string) => `${number(n)} ${noun}${n === 1 ? '' : 's'}`
