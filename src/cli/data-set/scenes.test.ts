import { writeFile } from "node:fs/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { temporaryFolder } from "../../testing/temporary-folder.ts";
import { nameCaptures, pathFor, readList, shareOf } from "./scenes.ts";

const at = await temporaryFolder();
const namesOf = (...paths) => nameCaptures(paths).map(({ name }) => name);

test("a scene is named by as little of its path as tells it apart", () => {
  expect(
    namesOf(
      "a/dining/capture",
      "a/living/capture/transforms.json",
      "b/hall.zip",
      "sample:office",
      "./b/hall.zip",
    ),
  ).toEqual(["dining-capture", "hall", "living-capture", "sample-office"]);
  expect(namesOf("hall.zip", "hall", "summary.csv")).toEqual(
    [/^hall-\w{8}$/, /^hall-\w{8}$/, /^summary\.csv-/].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("names differ on any file system, in any order, and the shares cover each scene once (seed 4)", () => {
  const part = fc.constantFrom("a", "A", "b", "a-b", "a.zip", "é", "e\u0301", ".a", "summary.md");
  const path = fc.array(part, { minLength: 1, maxLength: 3 }).map((parts) => parts.join("/"));
  fc.assert(
    fc.property(
      fc.uniqueArray(path, { maxLength: 12 }),
      fc.integer({ min: 1, max: 5 }),
      fc.nat(1),
      (paths, tasks, first) => {
        const named = nameCaptures(paths);
        expect(new Set(named.map(({ name }) => name.normalize().toLowerCase())).size).toBe(paths.length);
        for (const { name } of named) expect(name).not.toMatch(/^\.|\/|\.md$/);
        expect(nameCaptures(paths.toReversed())).toEqual(named);
        const shares = Array.from({ length: tasks }, (_, i) => shareOf(named, [first + i, tasks]));
        expect(shares.flatMap((share) => share.map(({ path }) => path)).sort()).toEqual(paths.toSorted());
      },
    ),
    { seed: 4, numRuns: 300 },
  );
});

test.each(["utf8", "utf16le"])(
  "a list as Windows saves it in %s is read from its own folder",
  async (encoding) => {
    await writeFile(
      at("list.txt"),
      '\ufeffone\r\n\r\n# not yet\r\n "two words" \r\nsample:living\r\n',
      encoding,
    );
    expect(await readList(at("list.txt"))).toEqual([at("one"), at("two words"), "sample:living"]);
  },
);

test("a name is put into a path as it is", () => {
  expect(pathFor({ name: "$&{capture}", path: "set/a.zip" }, "{capture}/../{scene}.glb")).toMatch(
    /^set.\$&\{capture\}\.glb$/,
  );
});
