import type { Window } from "./window.ts";

const END = 0x06;
const NO_OPERATION = [0x0e, 0x16];

/** Unpacks an LZVN block, which LZFSE uses for small inputs. Each opcode gives literals, a match, or both. */
export function unpackLzvn(source: Uint8Array, out: Window): void {
  let at = 0;
  let distance = 0;
  const byte = (): number => {
    if (at >= source.length) throw new Error("it is cut short");
    return source[at++];
  };
  for (let code = byte(); code !== END; code = byte()) {
    if (NO_OPERATION.includes(code)) continue;
    let [literals, match] = [code >> 6, ((code >> 3) & 7) + 3];
    if (code >= 0xe0) {
      const length = code & 15 || byte() + 16;
      [literals, match] = code < 0xf0 ? [length, 0] : [0, length];
    } else if (code >> 5 === 0b101) {
      const word = byte() + byte() * 256;
      [literals, match, distance] = [(code >> 3) & 3, (code & 7) * 4 + (word & 3) + 3, word >> 2];
    } else if (code >> 4 === 0x7 || code >> 4 === 0xd || (code < 0x40 && (code & 7) === 6)) {
      throw new Error("it has an unknown opcode");
    } else if ((code & 7) === 7) distance = byte() + byte() * 256;
    else if ((code & 7) < 6) distance = (code & 7) * 256 + byte();
    out.append(source, at, literals);
    at += literals;
    out.repeat(distance, match);
  }
}
