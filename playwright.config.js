import { defineConfig } from "@playwright/test";
import { launchOptions } from "./scripts/browser.js";

const PORT = Number(process.env.E2E_PORT ?? 4817);
// Only one file needs the finished sample, which takes a minute or more to compute. npm test's `@long` counts as a filter
// that does not name it.
const filters = process.argv.slice(3).filter((argument) => !argument.startsWith("-"));
const needsSamples = filters.length === 0 || filters.some((filter) => /sample/.test(filter));

export default defineConfig({
  testDir: "e2e",
  globalSetup: "./e2e/support/global-setup.ts",
  // A software adapter takes every core, but only for part of each test.
  workers: 2,
  timeout: 15 * 60_000,
  expect: { timeout: 90_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // Under a path and with no special headers, as on a plain static host.
    baseURL: `http://localhost:${PORT}/studio/`,
    viewport: { width: 1280, height: 720 },
    colorScheme: "dark",
    actionTimeout: 90_000,
    screenshot: "only-on-failure",
    launchOptions: launchOptions(),
  },
  webServer: {
    command: `${needsSamples ? "npm run build:samples && " : ""}vite build --logLevel error && vite build --config e2e/harness/vite.config.ts && vite preview --outDir dist --port ${PORT} --strictPort`,
    env: { ROOMWRIGHT_SAMPLES: "require" },
    port: PORT,
    timeout: 10 * 60_000,
  },
});
