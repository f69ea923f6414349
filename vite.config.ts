import react from "@vitejs/plugin-react";
import { defineConfig } from "vite";
import { builtSamplesFolder } from "./scripts/built-samples.ts";

export default defineConfig({
  base: "./",
  // A missing model file must be a 404, not the page.
  appType: "mpa",
  plugins: [react()],
  resolve: { alias: { "@built-samples": builtSamplesFolder() } },
  worker: { format: "es" },
  optimizeDeps: {
    // Vite's scan does not follow workers, and a package that it finds late reloads the page in mid-run.
    entries: ["index.html", "src/studio/**/*.worker.ts"],
    exclude: ["onnxruntime-web"],
  },
  // three.js is one large chunk, which loads after the first screen.
  build: {
    outDir: "dist/studio",
    license: { fileName: "licenses.md" },
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: ["index.html", "self-test.html"] },
  },
});
