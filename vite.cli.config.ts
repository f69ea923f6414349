import { readFile } from "node:fs/promises";
import { defineConfig } from "vite";

/** All that Node needs of onnxruntime-web's 145 MB. Its loader looks for them beside itself. */
const WASM_FILES = ["ort-wasm-simd-threaded.mjs", "ort-wasm-simd-threaded.wasm"];

// The command and the library, on one copy of the engine, with the WGSL inlined. Other packages stay in node_modules.
export default defineConfig({
  publicDir: false,
  logLevel: "warn",
  ssr: { noExternal: ["onnxruntime-web"] },
  plugins: [
    {
      name: "wasm files",
      async generateBundle() {
        for (const fileName of WASM_FILES) {
          const source = await readFile(new URL(import.meta.resolve(`onnxruntime-web/${fileName}`)));
          this.emitFile({ type: "asset", fileName, source });
        }
      },
    },
  ],
  build: {
    ssr: true,
    target: "node20",
    outDir: "dist/lib",
    license: { fileName: "licenses.md" },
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
