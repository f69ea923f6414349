import { expect, test, vi } from "vitest";
import { nodeRuntime } from "./node-runtime.ts";

vi.mock("onnxruntime-node", () => ({
  env: { switchWhenLoaded: process.env.ORT_DISABLE_TELEMETRY },
  InferenceSession: { create: () => Promise.reject(new Error("No CUDA")) },
}));

test("onnxruntime's telemetry is off before it loads", async () => {
  vi.stubEnv("ORT_DISABLE_TELEMETRY", undefined);
  const { ort, provider } = await nodeRuntime(undefined);
  expect([ort.env.switchWhenLoaded, provider]).toEqual(["1", "cpu"]);
});
