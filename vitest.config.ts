import { defineConfig } from "vitest/config";

/** These run the built command, so it is built first, once. */
const OF_THE_COMMAND = "src/cli/**/*.run.test.ts";

export default defineConfig({
  test: {
    // A software adapter compiles each kernel on first use, which takes seconds on a small machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    projects: [
      { extends: true, test: { name: "source", include: ["src/**/*.test.ts"], exclude: [OF_THE_COMMAND] } },
      {
        extends: true,
        test: { name: "command", include: [OF_THE_COMMAND], globalSetup: "src/testing/build-command.ts" },
      },
    ],
  },
});
