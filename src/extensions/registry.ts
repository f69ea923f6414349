export interface Named {
  /** What the settings and the command call it: lower case, with no spaces. */
  name: string;
  /** What the studio and the ablations' tables call it. */
  label: string;
}

/** The things of one kind that settings can name: those built in, and those that an extension defines. */
export class Registry<T extends Named> {
  readonly #entries = new Map<string, T>();

  /** `kind` is for messages, such as "view selector". */
  constructor(readonly kind: string) {}

  define(entry: T): T {
    const { name } = entry;
    if (typeof name !== "string" || !/^[a-z][a-z0-9+-]*$/.test(name))
      throw new RangeError(`A ${this.kind} needs a name in lower case, such as "my-idea", not "${name}".`);
    if (this.#entries.has(name)) throw new RangeError(`There is a ${this.kind} named "${name}" already.`);
    this.#entries.set(name, entry);
    return entry;
  }

  /** In the order of their definition. */
  get all(): T[] {
    return [...this.#entries.values()];
  }

  get names(): string[] {
    return [...this.#entries.keys()];
  }

  /** A project may name one that is not loaded. */
  labelOf(name: string): string {
    return this.#entries.get(name)?.label ?? name;
  }

  get(name: string): T {
    const entry = this.#entries.get(name);
    if (entry) return entry;
    throw new RangeError(
      `There is no ${this.kind} named "${name}". Load the extension that defines it, or choose one of ${this.names.join(", ")}.`,
    );
  }
}
