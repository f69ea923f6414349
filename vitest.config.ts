import { defineConfig } from "vitest/config";

export default defineConfig({
  // A software adapter compiles each kernel on first use, which takes seconds on a small machine.
  test: { include: ["src/**/*.test.ts"], testTimeout: 180_000, hookTimeout: 180_000 },
});
