import type { SampleKey } from "../../procedural/samples/catalogue.ts";

// What scripts/build-samples.ts computed from these sources. A site that was built without it has none.
const urls = import.meta.glob<string>("@built-samples/*", { eager: true, query: "?url", import: "default" });

const urlOf = (name: string): string | undefined =>
  Object.entries(urls).find(([path]) => path.endsWith(`/${name}`))?.[1];

export const pictureUrl = (key: SampleKey): string | undefined => urlOf(`${key}.webp`);
/** The project that is shown first. */
export const finishedUrl = (key: SampleKey): string | undefined => urlOf(`${key}.roomwright`);
/** The heavier one that follows it, with the fusion traces and a second run. */
export const recordsUrl = (key: SampleKey): string | undefined => urlOf(`${key}-records.roomwright`);
