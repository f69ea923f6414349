/** The sample rooms. This list holds no geometry, so a page can show it without loading any. */
export const SAMPLE_ROOMS = {
  living: { name: "Living room", about: "Soft shapes, and backs that no frame sees" },
  dining: { name: "Dining room", about: "Equal chairs, half hidden by a table" },
  office: { name: "Office", about: "Thin parts, and things on other things" },
  bedroom: { name: "Bedroom", about: "Large pieces that stand against walls" },
} as const;

export type SampleKey = keyof typeof SAMPLE_ROOMS;

export const SAMPLE_KEYS = Object.keys(SAMPLE_ROOMS) as SampleKey[];

export const isSampleKey = (key: string): key is SampleKey => Object.hasOwn(SAMPLE_ROOMS, key);

/** The one that the site's build reconstructs, so that a visitor sees it at once. */
export const FINISHED_SAMPLE: SampleKey = "living";
