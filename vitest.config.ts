import { defineConfig } from "vitest/config";

/** These run the built command, so it is built first, once. */
const OF_THE_COMMAND = "src/cli/**/*.run.test.ts";
/** These mock nothing, so they share a process. Each module is then loaded, and each kernel compiled, only once. */
const UNISOLATED = [
  "src/{weights,geometry,frames,raster,volume,splat,capture,structure,checkpoints,depth}/**/*.test.ts",
  "src/{segmentation,surface,appearance,mapping,planning,simulator,metrics,exploration}/**/*.test.ts",
  "src/flow/packs/converted/reference/*.test.ts",
];

export default defineConfig({
  test: {
    // A software adapter compiles each kernel on first use, which takes seconds on a small machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The default spares a core, which is half of a small machine.
    maxWorkers: "100%",
    setupFiles: "src/testing/set-up-file.ts",
    projects: [
      { extends: true, test: { name: "engine", include: UNISOLATED, isolate: false } },
      {
        extends: true,
        test: { name: "source", include: ["src/**/*.test.ts"], exclude: [OF_THE_COMMAND, ...UNISOLATED] },
      },
      {
        extends: true,
        test: { name: "command", include: [OF_THE_COMMAND], globalSetup: "src/testing/build-command.ts" },
      },
    ],
  },
});
