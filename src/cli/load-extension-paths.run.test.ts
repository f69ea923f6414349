import { readFile } from "node:fs/promises";
import { expect, test } from "vitest";
import { expectFailure, put, roomwright, succeed, textAt } from "../testing/command.ts";
import { putCrates, QUICK } from "../testing/command-inputs.ts";

const inDocs = (path) => readFile(new URL(`../../docs/${path}`, import.meta.url), "utf8");
const example = await inDocs("examples/my-ideas.js");
await put(".", { "my-ideas.mjs": example });

test.each(["my-ideas.js", "in-node.js"])("the manual shows %s as it is tested", async (name) => {
  expect(await inDocs("library.md")).toContain(await inDocs(`examples/${name}`));
});

test("the docs' example runs, and a result that names it does not load it", async () => {
  await putCrates("crate");
  await succeed(
    `reconstruct crate --out mine --extension my-ideas.mjs --fusion witnesses --selection nearest --loss height ${QUICK} --set layoutIterations=2`,
  );
  expect(JSON.parse(await textAt("mine/report.json")).settings).toMatchObject({
    fusion: "witnesses",
    selection: "nearest",
    lossWeights: { height: 1000 },
  });
  expectFailure(
    await roomwright("reconstruct crate --out again --settings mine/scene.roomwright"),
    /"witnesses"\. Load the extension/,
  );
});
