/** A file's bytes, made a piece at a time as they are read. */
export type Chunks = Iterable<Uint8Array> | AsyncIterable<Uint8Array>;

export interface StreamedFile {
  /** With forward slashes. */
  path: string;
  chunks: Chunks;
}

const CHUNK_CHARACTERS = 1 << 18;

/** Pieces of text as UTF-8, in chunks of a size that is worth a write. */
export function* encoded(pieces: Iterable<string>): Generator<Uint8Array> {
  let text = "";
  for (const piece of pieces) {
    text += piece;
    if (text.length < CHUNK_CHARACTERS) continue;
    yield new TextEncoder().encode(text);
    text = "";
  }
  yield new TextEncoder().encode(text);
}

export function textFile(path: string, text: string): StreamedFile {
  return { path, chunks: encoded([text]) };
}

/** Safari and Chromium lack `ReadableStream.from`. */
export function streamOf(chunks: Chunks): ReadableStream<Uint8Array> {
  const iterator =
    Symbol.asyncIterator in chunks ? chunks[Symbol.asyncIterator]() : chunks[Symbol.iterator]();
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await iterator.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
  });
}

export function joinChunks(chunks: Iterable<Uint8Array>): Uint8Array {
  const all = [...chunks];
  const bytes = new Uint8Array(all.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const chunk of all) {
    bytes.set(chunk, offset);
    offset += chunk.length;
  }
  return bytes;
}

/** To a millionth, with no exponent and no trailing zeros. */
export function decimal(value: number): string {
  return String(Math.round(value * 1e6) / 1e6);
}

/** Each `width` numbers as text. */
export function* rowsOf(values: ArrayLike<number>, width: number, between: string): Generator<string> {
  for (let i = 0; i < values.length; i += width) {
    let row = decimal(values[i]);
    for (let k = 1; k < width; k++) row += between + decimal(values[i + k]);
    yield row;
  }
}
