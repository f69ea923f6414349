import { afterAll, expect, test, vi } from "vitest";
import { GpuError, GpuLostError, GpuMemoryError } from "../../gpu/gpu-error.ts";
import { onNewDeviceIfNeeded } from "./gpu-recovery.ts";

vi.useFakeTimers();
afterAll(() => vi.useRealTimers());

const [lost, full] = [new GpuLostError("reset"), new GpuMemoryError("no room")];

test.each([
  ["a lost device is tried again", [lost], 2, "done"],
  ["a second failure is reported", [lost, full], 2, full],
  ["a kernel's own fault is not tried again", [new GpuError("bad binding")], 1, new GpuError("bad binding")],
])("%s", async (_, failures, attempts, outcome) => {
  const attempt = vi.fn().mockResolvedValue("done");
  for (const failure of failures) attempt.mockRejectedValueOnce(failure);
  const settled = onNewDeviceIfNeeded(new AbortController().signal, attempt).catch((error) => error);
  await vi.runAllTimersAsync();
  expect([await settled, attempt.mock.calls.length]).toEqual([outcome, attempts]);
});

test("work that is cancelled during the pause is not tried again", async () => {
  const [controller, attempt] = [new AbortController(), vi.fn().mockRejectedValue(lost)];
  const settled = onNewDeviceIfNeeded(controller.signal, attempt).catch((error) => error);
  await vi.advanceTimersByTimeAsync(1);
  controller.abort();
  await vi.runAllTimersAsync();
  expect([await settled, attempt.mock.calls.length]).toEqual([controller.signal.reason, 1]);
});
