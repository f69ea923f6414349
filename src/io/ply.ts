export type Column = Float32Array | Float64Array;

/** One kind of row in a PLY file, such as its vertices, a column a property. */
export interface PlyElement {
  count: number;
  scalars: Map<string, Column>;
  lists: Map<string, number[][]>;
  /** As `float32` or `uint8`, by property. */
  types: Map<string, NumberType>;
}

export interface Ply {
  comments: string[];
  elements: Map<string, PlyElement>;
}

/** Each type's older name, its size, and how to read it. */
const TYPES = {
  int8: ["char", 1, DataView.prototype.getInt8],
  uint8: ["uchar", 1, DataView.prototype.getUint8],
  int16: ["short", 2, DataView.prototype.getInt16],
  uint16: ["ushort", 2, DataView.prototype.getUint16],
  int32: ["int", 4, DataView.prototype.getInt32],
  uint32: ["uint", 4, DataView.prototype.getUint32],
  float32: ["float", 4, DataView.prototype.getFloat32],
  float64: ["double", 8, DataView.prototype.getFloat64],
} as const;
type NumberType = keyof typeof TYPES;
type Reader = (type: NumberType) => () => number;

const MAX_HEADER_BYTES = 1 << 16;
const CHUNK_ROWS = 1 << 14;
const CUT_SHORT = "it is cut short";

/** Reads text or binary, in either byte order. three.js's loader drops larger polygons, and is too slow for splats. */
export function readPly(bytes: Uint8Array): Ply {
  const start = new TextDecoder("latin1").decode(bytes.subarray(0, MAX_HEADER_BYTES));
  const length = start.match(/^(?:ï»¿)?ply\s[\s\S]*?end_header[ \t]*(?:\r\n|\n|\r)/)?.[0].length;
  if (!length) throw new Error("it has no PLY header");
  const header = new TextDecoder().decode(bytes.subarray(0, length));
  const body = bytes.subarray(length);
  const reader = /^format\s+ascii/m.test(header)
    ? textReader(body)
    : binaryReader(body, !/^format\s+binary_big/m.test(header));
  const elements = new Map<string, PlyElement>();
  for (const declaration of header.split(/^element\s+/m).slice(1)) {
    const [name, count] = declaration.split(/\s+/);
    if (!(Number(count) <= body.length)) throw new Error(CUT_SHORT);
    elements.set(name, readElement(declaration, Number(count), reader));
  }
  return { comments: [...header.matchAll(/^comment\s+(.*)/gm)].map((match) => match[1].trim()), elements };
}

function readElement(declaration: string, count: number, reader: Reader): PlyElement {
  const element: PlyElement = { count, scalars: new Map(), lists: new Map(), types: new Map() };
  const properties = [...declaration.matchAll(/^property\s+(?:list\s+(\S+)\s+)?(\S+)\s+(\S+)/gm)];
  const steps = properties.map(([, lengthType, valueType, name]): ((row: number) => void) => {
    const type = typeNamed(valueType);
    const next = reader(type);
    element.types.set(name, type);
    if (!lengthType) {
      const column = /64|int32/.test(type) ? new Float64Array(count) : new Float32Array(count);
      element.scalars.set(name, column);
      return (row) => {
        column[row] = next();
      };
    }
    const nextLength = reader(typeNamed(lengthType));
    const column: number[][] = [];
    element.lists.set(name, column);
    return (row) => {
      column[row] = [];
      for (let left = nextLength(); left > 0; left--) column[row].push(next());
    };
  });
  for (let row = 0; row < count; row++) for (const step of steps) step(row);
  return element;
}

function typeNamed(name: string): NumberType {
  const type = Object.entries(TYPES).find(([key, [older]]) => name === key || name === older);
  if (!type) throw new Error(`it has a property of the unknown type ${name}`);
  return type[0] as NumberType;
}

function textReader(body: Uint8Array): Reader {
  const words = new TextDecoder().decode(body).matchAll(/\S+/g);
  return () => () => {
    const word = words.next().value?.[0];
    if (word === undefined) throw new Error(CUT_SHORT);
    return Number(word.replace(/inf$/i, "Infinity"));
  };
}

function binaryReader(body: Uint8Array, littleEndian: boolean): Reader {
  const view = new DataView(body.buffer, body.byteOffset, body.byteLength);
  let offset = 0;
  return (type) => {
    const [, size, get] = TYPES[type];
    return () => {
      offset += size;
      if (offset > body.length) throw new Error(CUT_SHORT);
      return (get as DataView["getFloat32"]).call(view, offset - size, littleEndian);
    };
  };
}

/** A binary PLY of vertices alone, a float for each column. Every list must have the first one's columns. */
export function* plyChunks(
  lists: readonly ReadonlyMap<string, Column>[],
  comments: readonly string[] = [],
): Generator<Uint8Array> {
  const names = [...lists[0].keys()];
  const counts = lists.map((columns) => columns.get(names[0])?.length ?? 0);
  const lines = [
    "ply",
    "format binary_little_endian 1.0",
    ...comments.map((comment) => `comment ${comment}`),
    `element vertex ${counts.reduce((sum, count) => sum + count)}`,
    ...names.map((name) => `property float ${name}`),
    "end_header\n",
  ];
  yield new TextEncoder().encode(lines.join("\n"));
  for (const [i, columns] of lists.entries()) {
    for (let row = 0; row < counts[i]; row += CHUNK_ROWS) {
      const rows = names.map((name) => (columns.get(name) as Column).subarray(row, row + CHUNK_ROWS));
      yield new Uint8Array(interleave(rows).buffer);
    }
  }
}

/** The columns of those names side by side, if the element has them all. */
export function interleaved(
  element: PlyElement | undefined,
  names: readonly string[],
): Float32Array | undefined {
  const columns = names.map((name) => element?.scalars.get(name));
  return columns.every((column) => column !== undefined) ? interleave(columns) : undefined;
}

export function interleave(columns: readonly ArrayLike<number>[]): Float32Array {
  const values = new Float32Array((columns[0]?.length ?? 0) * columns.length);
  columns.forEach((column, k) => {
    for (let row = 0; row < column.length; row++) values[row * columns.length + k] = column[row];
  });
  return values;
}
