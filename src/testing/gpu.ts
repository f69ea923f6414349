import { openGpu } from "../cli/open-gpu.ts";
import { Scope } from "../gpu/scope.ts";
import { cleanUps } from "./after-each.ts";

/** The process's device, which other test files may share. A test that loses or breaks one opens its own. */
export const gpu = await openGpu();
/** Buffers that last until the end of a test. */
export const scope = new Scope(gpu);

cleanUps.push(async () => {
  scope.dispose();
  await gpu.finish();
});
