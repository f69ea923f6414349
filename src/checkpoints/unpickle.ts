/** All that a pickle can reach beyond plain data. */
export interface PickleWorld {
  /** By `module.name`. Only the functions among them can be called. */
  globals: ReadonlyMap<string, unknown>;
  persistent(id: unknown): unknown;
}

/**
 * Reads a pickle of protocol 2 to 5 with only the operations that data needs. Dictionaries become Maps,
 * and tuples, lists and sets become arrays. Any other operation or global is an error.
 */
export function unpickle(bytes: Uint8Array, { globals, persistent }: PickleWorld): unknown {
  const decoder = new TextDecoder();
  const stack: unknown[] = [];
  const marks: number[] = [];
  const memo = new Map<number, unknown>();
  let at = 0;

  const take = (length: number): Uint8Array => {
    if (at + length > bytes.length) throw new Error("its pickle is cut off");
    at += length;
    return bytes.subarray(at - length, at);
  };
  const bits = (length: number): bigint =>
    take(length).reduceRight((sum, byte) => sum * 256n + BigInt(byte), 0n);
  const unsigned = (length: number): number => Number(bits(length));
  const signed = (length: number): number => Number(BigInt.asIntN(length * 8, bits(length)));
  const text = (length: number): string => decoder.decode(take(length));
  const line = (): string => text(Math.max(bytes.indexOf(10, at), at) - at + 1).slice(0, -1);
  const last = (count: number): unknown[] => stack.splice(-count);
  const marked = (): unknown[] => stack.splice(marks.pop() ?? 0);
  const global = ([module, name]: unknown[]): unknown => {
    const path = `${module}.${name}`;
    if (!globals.has(path))
      throw new Error(`it asks to run ${path}, and only tensors and plain data are read`);
    return globals.get(path);
  };
  const call = ([callee, parameters]: unknown[]): unknown => {
    if (typeof callee !== "function" || !Array.isArray(parameters)) throw new Error("its pickle is damaged");
    return callee(...parameters);
  };
  const append = (items: unknown[]): void => {
    for (const item of items) (stack.at(-1) as unknown[]).push(item);
  };
  const setItems = (items: unknown[]): void => {
    for (let i = 0; i < items.length; i += 2)
      (stack.at(-1) as Map<unknown, unknown>).set(items[i], items[i + 1]);
  };

  // By opcode, with the names that Python's pickletools gives them.
  const values: Record<string, () => unknown> = {
    /* NONE */ N: () => null,
    /* NEWTRUE */ "\x88": () => true,
    /* NEWFALSE */ "\x89": () => false,
    /* BININT1 */ K: () => unsigned(1),
    /* BININT2 */ M: () => unsigned(2),
    /* BININT */ J: () => signed(4),
    /* LONG1 */ "\x8a": () => signed(unsigned(1)),
    /* BINFLOAT */ G: () => new DataView(take(8).slice().buffer).getFloat64(0),
    /* SHORT_BINUNICODE */ "\x8c": () => text(unsigned(1)),
    /* SHORT_BINSTRING */ U: () => text(unsigned(1)),
    /* BINUNICODE */ X: () => text(unsigned(4)),
    /* SHORT_BINBYTES */ C: () => take(unsigned(1)),
    /* BINBYTES */ B: () => take(unsigned(4)),
    /* EMPTY_DICT */ "}": () => new Map(),
    /* EMPTY_LIST */ "]": () => [],
    /* EMPTY_SET */ "\x8f": () => [],
    /* EMPTY_TUPLE */ ")": () => [],
    /* TUPLE1 */ "\x85": () => last(1),
    /* TUPLE2 */ "\x86": () => last(2),
    /* TUPLE3 */ "\x87": () => last(3),
    /* TUPLE */ t: marked,
    /* BINGET */ h: () => memo.get(unsigned(1)),
    /* LONG_BINGET */ j: () => memo.get(unsigned(4)),
    /* GLOBAL */ c: () => global([line(), line()]),
    /* STACK_GLOBAL */ "\x93": () => global(last(2)),
    /* REDUCE */ R: () => call(last(2)),
    /* BINPERSID */ Q: () => persistent(stack.pop()),
  };
  const effects: Record<string, () => unknown> = {
    /* PROTO */ "\x80": () => take(1),
    /* FRAME */ "\x95": () => take(8),
    /* MARK */ "(": () => marks.push(stack.length),
    /* BINPUT */ q: () => memo.set(unsigned(1), stack.at(-1)),
    /* LONG_BINPUT */ r: () => memo.set(unsigned(4), stack.at(-1)),
    /* MEMOIZE */ "\x94": () => memo.set(memo.size, stack.at(-1)),
    /* APPEND */ a: () => append(last(1)),
    /* APPENDS */ e: () => append(marked()),
    /* ADDITEMS */ "\x90": () => append(marked()),
    /* SETITEM */ s: () => setItems(last(2)),
    /* SETITEMS */ u: () => setItems(marked()),
    // It would set an object's attributes, such as a state dictionary's `_metadata`. They are dropped.
    /* BUILD */ b: () => stack.pop(),
  };

  for (;;) {
    const [code] = take(1);
    const operation = String.fromCharCode(code);
    if (operation === /* STOP */ ".") return stack.pop();
    if (operation in values) stack.push(values[operation]());
    else if (operation in effects) effects[operation]();
    else throw new Error(`its pickle uses operation 0x${code.toString(16)}, which plain data does not need`);
  }
}
