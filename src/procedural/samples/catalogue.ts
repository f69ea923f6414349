/** The sample rooms. This list holds no geometry, so a page can show it without loading any. */
export const SAMPLE_ROOMS = {
  living: { name: "Living room", about: "Soft shapes with hidden backs" },
  dining: { name: "Dining room", about: "Equal chairs under a table" },
  office: { name: "Office", about: "Thin parts and full shelves" },
  bedroom: { name: "Bedroom", about: "Large pieces against walls" },
} as const;

export type SampleKey = keyof typeof SAMPLE_ROOMS;

export const SAMPLE_KEYS = Object.keys(SAMPLE_ROOMS) as SampleKey[];

export const isSampleKey = (key: string): key is SampleKey => Object.hasOwn(SAMPLE_ROOMS, key);

/** The one that the site's build reconstructs, so that a visitor sees it at once. */
export const FINISHED_SAMPLE: SampleKey = "living";
