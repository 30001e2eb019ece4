import { createHash } from 'node:crypto'

/** Makes random choices, which are the same for the same seed. */
export class Random {
  #draws = 0

  constructor(seed) {
    this.seed = seed
  }

  below(limit) {
    return (
      createHash('md5')
        .update(`${this.seed}/${this.#draws++}`)
        .digest()
        .readUInt32BE() % limit
    )
  }

  pick(choices) {
    return choices[this.below(choices.length)]
  }
}
