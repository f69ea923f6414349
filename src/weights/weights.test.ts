import { createHash } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import type { RequestListener } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { weightsFolder } from "../cli/weights-folder.ts";
import { mockHub } from "../testing/mock-hub.ts";
import { isCached, obtainWeights, weightsAmong } from "./weights.ts";

const BODY = "the weights";
const model = {
  name: "Tiny",
  repository: "lab/tiny",
  revision: "abc",
  megabytes: BODY.length / 1e6,
  files: [{ path: "onnx/model.onnx", sha256: createHash("sha256").update(BODY).digest("hex") }],
};
const text = ([bytes]: Uint8Array[]) => new TextDecoder().decode(bytes);

function emptyCache() {
  const folder = mkdtempSync(join(tmpdir(), "weights-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return weightsFolder(folder);
}

test("a model is downloaded once", async () => {
  const { hub, requests } = await mockHub((_, response) => response.end(BODY));
  const cache = emptyCache();
  const fractions: number[] = [];
  expect(await isCached(model, cache)).toBe(false);
  expect(text(await obtainWeights(model, cache, { hub, onProgress: (f) => fractions.push(f) }))).toBe(BODY);
  expect(await isCached(model, cache)).toBe(true);
  expect(text(await obtainWeights(model, cache, { hub }))).toBe(BODY);
  expect(requests).toEqual(["/lab/tiny/resolve/abc/onnx/model.onnx"]);
  expect(fractions.at(-1)).toBeCloseTo(1);
});

test.each<[string, RequestListener]>([
  ["answered 403", (_, response) => response.writeHead(403).end()],
  ["checksum", (_, response) => response.end("other weights")],
  ["web page", (_, response) => response.writeHead(200, { "content-type": "text/html" }).end(BODY)],
  ["terminated", (_, response) => response.write("the", () => response.destroy())],
])("a failed download says why (%s), and is not kept", async (cause, answer) => {
  const { hub } = await mockHub(answer);
  const cache = emptyCache();
  await expect(obtainWeights(model, cache, { hub })).rejects.toThrow(new RegExp(`${cause}.*from a folder`));
  expect(await isCached(model, cache)).toBe(false);
});

test("a folder serves in place of the hub", async () => {
  const file = (path: string) => ({ path, open: async () => new Blob([path]) });
  expect(text(await weightsAmong(model, [file("README.md"), file("a/model.onnx")]))).toBe("a/model.onnx");
  await expect(weightsAmong(model, [file("README.md")])).rejects.toThrow("no model.onnx");
});
