/** The terms of Eq. 13, in the order of `Terms` in `layout.wgsl`. */
export const TERMS = [
  "mask",
  "color",
  "depth",
  "boundary",
  "composite",
  "penetration",
  "regulariser",
] as const;
export type Terms = Record<(typeof TERMS)[number], number>;

/** From the paper's Appendix B. */
export const PAPER_WEIGHTS: Terms = {
  mask: 2,
  color: 2.5,
  depth: 2,
  boundary: 0.04,
  composite: 0.05,
  penetration: 0.5,
  regulariser: 0.05,
};

export function makeTerms(value: (name: keyof Terms, index: number) => number): Terms {
  return Object.fromEntries(TERMS.map((name, index) => [name, value(name, index)])) as Terms;
}
