import { statSync } from "node:fs";
import { resolve } from "node:path";
import { expect } from "@playwright/test";
import { ROOT } from "./support/fixtures.ts";
import { test } from "./support/studio.ts";

const STEPS = 2;

test("the WebGPU provider runs both flow graphs on the GPU, and agrees with wasm", async ({
  page,
  baseURL,
}) => {
  await page.goto("../harness/");
  const { runs, readbacks, inside } = await page.evaluate(
    ([url, steps]) => compareProviders(url, steps),
    [`${baseURL}pack/`, STEPS],
  );

  for (const graph of ["shape-flow", "detail-flow"]) {
    const { size } = statSync(resolve(ROOT, `public/pack/${graph}.onnx`));
    const own = runs.filter(({ graphBytes }) => graphBytes === size);
    expect(own.length, graph).toBeGreaterThanOrEqual(STEPS);
    for (const { inputs, outputs } of own) {
      expect(new Set([inputs.x, ...Object.values(outputs)]), graph).toEqual(new Set(["gpu-buffer"]));
    }
  }
  for (const { dispatches, error } of runs) {
    expect(dispatches).toBeGreaterThan(0);
    expect(error).toBeLessThan(1e-4);
  }
  // An operator that fell back to the CPU would have to read its input back.
  expect(readbacks).toEqual([0, 0]);
  expect(inside.wasm).toBeGreaterThan(100);
  expect(inside.onlyOne).toBeLessThan(inside.wasm * 0.01);
});
