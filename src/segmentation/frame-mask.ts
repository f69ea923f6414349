/** One frame's ids. `runs` are as in `runs.wgsl`. */
export interface FrameMask {
  width: number;
  height: number;
  runs: Uint32Array;
}

/** In pixels. */
export function areaOf({ runs }: FrameMask, id: number): number {
  return runs.reduce((area, word, i) => (i % 2 && (word & 0xffff) === id ? area + (word >>> 16) : area), 0);
}
