import { expect, test } from "vitest";
import { readLink } from "./read-link.ts";

const SIGNED = "https://files.example/a%20b.zip?expires=1&signature=x%2By+z";

test.each([
  ["", undefined],
  ["?utm_source=news", undefined],
  ["?sample=living", { sample: "living" }],
  ["?url=rooms/mine.roomwright", { url: "rooms/mine.roomwright" }],
  [`?url=${encodeURIComponent(SIGNED)}&utm_source=news`, { url: SIGNED }],
  [`?url=${SIGNED}`, { url: SIGNED }],
])("the query %j", (search, link) => {
  expect(readLink(search)).toEqual(link);
});
