import { afterEach } from "vitest";
import { cleanUps } from "./after-each.ts";

afterEach(async () => {
  for (const cleanUp of cleanUps) await cleanUp();
});
