import { statSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { ROOT } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

/** The page tells graphs apart by their size. */
const sizeOf = (graph) => statSync(resolve(ROOT, `public/pack/${graph}.onnx`)).size;
/** A software adapter takes minutes over the large convolutions. */
const LEFT_ON_WASM = process.env.E2E_ALL_GRAPHS ? [] : ["shape-condition", "detail-condition"];

test("the WebGPU provider runs both flow graphs on the GPU, and agrees with wasm", { tag: "@long" }, async ({
  page,
  baseURL,
}) => {
  await page.goto("../harness/");
  const { runs, inside } = await page.evaluate(
    ([url, sizes]) => compareProviders(url, sizes),
    [`${baseURL}pack/`, LEFT_ON_WASM.map(sizeOf)],
  );

  for (const graph of ["shape-flow", "detail-flow"]) {
    const own = runs.filter(({ graphBytes }) => graphBytes === sizeOf(graph));
    expect(own, graph).toHaveLength(1);
    const [{ inputs, outputs, readbacks }] = own;
    expect(new Set([inputs.x, ...Object.values(outputs)]), graph).toEqual(new Set(["gpu-buffer"]));
    // An operator that fell back to the CPU would have to read its input back.
    expect(readbacks, graph).toBe(0);
  }
  for (const { dispatches, error } of runs) {
    expect(dispatches).toBeGreaterThan(0);
    expect(error).toBeLessThan(1e-4);
  }
  expect(inside.wasm).toBeGreaterThan(100);
  expect(inside.onlyOne).toBeLessThan(inside.wasm * 0.01);
});
