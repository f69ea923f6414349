import { defineConfig } from "vitest/config";

/** These run the built command, so it is built first, once. */
const OF_THE_COMMAND = "src/cli/**/*.run.test.ts";
/** These mock modules, add extensions, break devices or fill the studio's stores, so each has a process of its own. */
const ISOLATED = [
  "src/{cli,gpu,studio}/**/*.test.ts",
  "src/**/{ablate,fuse,sample,trace-fusion,refine-layout,selectors}.test.ts",
];

export default defineConfig({
  test: {
    // A software adapter compiles each kernel on first use, which takes seconds on a small machine.
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // The default spares a core, which is half of a small machine.
    maxWorkers: "100%",
    tags: [{ name: "long", description: "Left out of npm test, and run by npm run test:all." }],
    setupFiles: "src/testing/set-up-file.ts",
    projects: [
      // The rest share a process, so that each module is loaded, and each kernel compiled, only once.
      {
        extends: true,
        test: { name: "engine", include: ["src/**/*.test.ts"], exclude: ISOLATED, isolate: false },
      },
      { extends: true, test: { name: "isolated", include: ISOLATED, exclude: [OF_THE_COMMAND] } },
      {
        extends: true,
        test: { name: "command", include: [OF_THE_COMMAND], globalSetup: "src/testing/build-command.ts" },
      },
    ],
  },
});
