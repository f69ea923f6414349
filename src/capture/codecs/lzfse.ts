import { unpackLzvn } from "./lzvn.ts";
import { Window } from "./window.ts";

/** An entropy coder's state count, and how many raw bits follow each of its symbols. */
interface Alphabet {
  states: number;
  extraBits: readonly number[];
}

const plain = (count: number): number[] => Array(count).fill(0);
const LITERAL_COUNTS: Alphabet = { states: 64, extraBits: [...plain(16), 2, 3, 5, 8] };
const MATCH_LENGTHS: Alphabet = { states: 64, extraBits: [...plain(16), 3, 5, 8, 11] };
const DISTANCES: Alphabet = { states: 256, extraBits: plain(64).map((_, symbol) => symbol >> 2) };
const LITERALS: Alphabet = { states: 1024, extraBits: plain(256) };
const FIXED_HEADER_BYTES = 32;

/** Unpacks Apple's LZFSE to at most `capacity` bytes. No package does it in a browser. */
export function unpackLzfse(source: Uint8Array, capacity: number): Uint8Array {
  const out = new Window(capacity);
  for (let block = source; ; ) {
    const magic = String.fromCharCode(...block.subarray(0, 4));
    if (magic === "bvx$") return out.written;
    const size = wordAt(block, 4);
    const end = out.written.length + size;
    let length: number;
    if (magic === "bvx-") {
      length = 8 + size;
      out.append(block, 8, size);
    } else if (magic === "bvxn") {
      length = 12 + wordAt(block, 8);
      unpackLzvn(block.subarray(12, length), out);
    } else if (magic === "bvx2") length = unpackEntropyBlock(block, out);
    else throw new Error(block.length < 4 ? "it is cut short" : "it has an unknown kind of block");
    if (out.written.length !== end) throw new Error("a block has the wrong length");
    block = block.subarray(length);
  }
}

/** Returns the block's length. */
function unpackEntropyBlock(block: Uint8Array, out: Window): number {
  const field = (word: number, bit: number, width: number): number => bitsAt(block, 64 * word + bit, width);
  const headerEnd = wordAt(block, 24);
  const literalsEnd = headerEnd + field(1, 20, 20);
  const end = literalsEnd + field(2, 40, 20);
  if (headerEnd < FIXED_HEADER_BYTES || end > block.length) throw new Error("it is cut short");

  const frequency = frequencyReader(block);
  const [counts, lengths, distances, bytes] = [LITERAL_COUNTS, MATCH_LENGTHS, DISTANCES, LITERALS].map(
    (alphabet) => stateTable(alphabet, alphabet.extraBits.map(frequency)),
  );

  const literalBits = backwardReader(block, literalsEnd * 8 + field(1, 60, 3) - 7);
  const lanes = [0, 10, 20, 30].map((bit) => decoder(bytes, field(2, bit, 10), literalBits));
  const literals = new Uint8Array(field(1, 0, 20)).map((_, i) => lanes[i % 4]());

  const matchBits = backwardReader(block, end * 8 + field(2, 60, 3) - 7);
  const [nextCount, nextLength, nextDistance] = [counts, lengths, distances].map((table, i) =>
    decoder(table, field(3, 32 + 10 * i, 10), matchBits),
  );
  for (let left = field(1, 40, 20), used = 0, distance = 0; left > 0; left--) {
    const [count, length] = [nextCount(), nextLength()];
    distance = nextDistance() || distance;
    out.append(literals, used, count);
    out.repeat(distance, length);
    used += count;
  }
  return end;
}

/** The header's frequencies are in a fixed prefix code. */
function frequencyReader(block: Uint8Array): () => number {
  let position = FIXED_HEADER_BYTES * 8;
  const take = (width: number): number => {
    position += width;
    return bitsAt(block, position - width, width);
  };
  return () => {
    if (!take(1)) return take(1);
    if (!take(1)) return 2 + take(1);
    if (!take(1)) return 4 + take(2);
    return take(1) ? 24 + take(10) : 8 + take(4);
  };
}

interface State {
  base: number;
  extraBits: number;
  /** The next state is `next` plus a number of this many bits. */
  nextBits: number;
  next: number;
}

/** Finite state entropy: a symbol has as many states as its frequency, and together they reach every state. */
function stateTable({ states, extraBits }: Alphabet, frequencies: number[]): State[] {
  const table: State[] = [];
  let base = 0;
  frequencies.forEach((frequency, symbol) => {
    if (table.length + frequency > states) throw new Error("its frequencies are wrong");
    for (let rank = frequency; rank < 2 * frequency; rank++) {
      const nextBits = Math.clz32(rank) - Math.clz32(states);
      table.push({ base, extraBits: extraBits[symbol], nextBits, next: (rank << nextBits) - states });
    }
    base += 1 << extraBits[symbol];
  });
  return table;
}

function decoder(table: State[], first: number, take: (width: number) => number): () => number {
  let index = first;
  return () => {
    const state = table[index];
    if (!state) throw new Error("it reaches an unknown state");
    index = state.next + take(state.nextBits);
    return state.base + take(state.extraBits);
  };
}

function backwardReader(block: Uint8Array, endBit: number): (width: number) => number {
  let position = endBit;
  return (width) => {
    position -= width;
    if (position < 0) throw new Error("it is cut short");
    return bitsAt(block, position, width);
  };
}

/** Up to 25 bits, least significant first. */
function bitsAt(bytes: Uint8Array, bit: number, width: number): number {
  return (wordAt(bytes, bit >>> 3) >>> (bit & 7)) & ((1 << width) - 1);
}

function wordAt(bytes: Uint8Array, at: number): number {
  return (bytes[at] | (bytes[at + 1] << 8) | (bytes[at + 2] << 16) | (bytes[at + 3] << 24)) >>> 0;
}
