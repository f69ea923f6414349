import { defineConfig } from "vite";

// The command and the library, on one copy of the engine, with the WGSL inlined. Packages stay in node_modules.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/lib",
    rolldownOptions: {
      input: [
        "src/cli/main.ts",
        "src/cli/engine-process.ts",
        "src/index.ts",
        "src/node.ts",
        "src/browser.ts",
      ],
      // All in one folder, so that every file finds the others by the same path.
      output: { chunkFileNames: "[name]-[hash].js" },
    },
  },
});
