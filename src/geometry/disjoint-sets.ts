/** Union-find over the whole numbers below `count`. */
export class DisjointSets {
  readonly #parents: Uint32Array;

  constructor(count: number) {
    this.#parents = new Uint32Array(count).map((_, i) => i);
  }

  /** The member that stands for the whole set. */
  rootOf(member: number): number {
    const parents = this.#parents;
    let at = member;
    while (parents[at] !== at) at = parents[at] = parents[parents[at]];
    return at;
  }

  /** Puts `a`'s set into `b`'s, and tells whether they were two. */
  join(a: number, b: number): boolean {
    const [from, into] = [this.rootOf(a), this.rootOf(b)];
    this.#parents[from] = into;
    return from !== into;
  }
}
