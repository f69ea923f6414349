import fc from "fast-check";
import { expect, test } from "vitest";
import { arrayFrom, bytesOf, fromJson, toJson } from "./plain-data.ts";

function throughText(data) {
  const kept = new Map();
  const json = toJson(data, (array, path) => {
    kept.set(path, bytesOf(array).slice().buffer);
    return path;
  });
  return fromJson(JSON.parse(JSON.stringify(json)), (name) => arrayFrom(name, kept.get(name)));
}

test("any plain data comes back exactly, and what it shared is shared", () => {
  const key = fc.oneof(fc.string(), fc.constantFrom("$array", "$$same", "$map", "a/b", "__proto__", "7"));
  const { data } = fc.letrec((tie) => ({
    data: fc.oneof(
      { maxDepth: 4 },
      fc.oneof(fc.double(), fc.string(), fc.boolean(), fc.constant(null)),
      fc.oneof(fc.float32Array(), fc.float64Array(), fc.int8Array(), fc.uint16Array(), fc.uint32Array()),
      fc.array(fc.option(tie("data"), { nil: undefined }), { maxLength: 4 }),
      fc.dictionary(key, tie("data"), { maxKeys: 4, noNullPrototype: true }),
      fc.array(fc.tuple(key, tie("data")), { maxLength: 3 }).map((entries) => new Map(entries)),
    ),
  }));
  const comesBack = fc.property(data, (value) => {
    const shared = { value };
    const back = throughText([shared, { again: shared }]);
    expect(back[0]).toStrictEqual(shared);
    expect(back[1].again).toBe(back[0]);
  });
  fc.assert(comesBack, { seed: 1, numRuns: 300 });
});

test("what is not plain data is refused, not dropped", () => {
  expect(() => throughText({ runs: [{ seen: new Set([1]) }] })).toThrow("runs/0/seen is not plain data");
});
