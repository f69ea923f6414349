import { afterAll, afterEach } from "vitest";
import { openGpu } from "../cli/open-gpu.ts";
import { Scope } from "../gpu/scope.ts";

/** The test file's device. */
export const gpu = await openGpu();
/** Buffers that last until the end of a test. */
export const scope = new Scope(gpu);

afterEach(async () => {
  scope.dispose();
  await gpu.finish();
});
afterAll(() => gpu.device.destroy());
