/** Of the voxels that only frames which were not chosen see. */
export const UNCOVERED_COLOUR = "#a3a9b3";

export const percent = (share: number): string =>
  `${(100 * share).toFixed(share > 0 && share < 0.0995 ? 1 : 0)}%`;
