import { expect, test, vi } from "vitest";
import { nodeRuntime } from "../../cli/node-runtime.ts";
import { loadPack } from "../../flow/packs/load-pack.ts";
import { gpu } from "../../testing/gpu.ts";
import { readPackFile } from "../../testing/pack.ts";
import { holds } from "./benchmark.ts";
import { runCheck, selfTestChecks } from "./self-test.ts";

const checks = selfTestChecks(gpu, async () => loadPack(readPackFile, await nodeRuntime(gpu)));
const named = (list) => list.map((check) => [check.name, check]);

test.each(named(checks))("%s holds on a sound device", async (_, check) => {
  const { findings } = await runCheck(gpu, check);
  expect(findings.length).toBeGreaterThan(0);
  expect(findings.filter((finding) => !holds(finding))).toEqual([]);
});

test.each(named(checks.filter(({ name }) => !/^model|teams/.test(name))))(
  "%s fails on a device that gets a stretch of its results wrong",
  async (_, { prepare }) => {
    const findings = await gpu.scoped(async (scope) => {
      const workload = await prepare(scope);
      await workload.run();
      const read = gpu.read.bind(gpu);
      const spy = vi.spyOn(gpu, "read").mockImplementation(async (...range) => {
        const bytes = await read(...range);
        new Uint32Array(bytes).fill(0, bytes.byteLength / 8, bytes.byteLength / 7);
        return bytes;
      });
      return workload.verify().finally(() => spy.mockRestore());
    });
    expect(findings.every(holds)).toBe(false);
  },
);
