import { create } from "zustand";
import { type Finding, holds } from "../../experiments/benchmarks/benchmark.ts";
import { connect } from "../engine/connect.ts";
import type { Device, SelfTestApi } from "./self-test.worker.ts";

export interface Check {
  name: string;
  state: "waiting" | "running" | "passed" | "failed" | "not run";
  seconds?: number;
  /** What was measured, or why nothing was. */
  detail?: string;
}

export interface SelfTest {
  isRunning?: boolean;
  device?: Device;
  checks: Check[];
  /** Why there is no device. */
  problem?: string;
}

export const useSelfTest = create<SelfTest>(() => ({ checks: [] }));

const { getState, setState } = useSelfTest;
const worker = connect<SelfTestApi>(
  () => new Worker(new URL("./self-test.worker.ts", import.meta.url), { type: "module" }),
);
let controller = new AbortController();

export async function startSelfTest(): Promise<void> {
  controller = new AbortController();
  const { signal } = controller;
  const packUrl = new URL("pack/", document.baseURI).href;
  setState({ isRunning: true, checks: [] }, true);
  try {
    const device = await worker.call((api) => api.describe(packUrl));
    setState({ device, checks: device.checks.map((name) => ({ name, state: "waiting" })) });
    for (const [index, name] of device.checks.entries()) {
      const show = (check: Omit<Check, "name">): void =>
        setState({ checks: getState().checks.with(index, { name, ...check }) });
      show({ state: signal.aborted ? "not run" : "running" });
      if (signal.aborted) continue;
      try {
        const { seconds, findings } = await worker.call((api) => api.run(packUrl, index));
        show({
          state: findings.every(holds) ? "passed" : "failed",
          seconds,
          detail: findings.map(label).join("; "),
        });
      } catch (error) {
        show(signal.aborted ? { state: "not run" } : { state: "failed", detail: (error as Error).message });
        // The next check gets a sound device.
        worker.close();
      }
    }
  } catch (error) {
    if (!signal.aborted) setState({ problem: (error as Error).message });
  }
  worker.close();
  setState({ isRunning: false });
}

export function stopSelfTest(): void {
  controller.abort();
  worker.close();
}

function label(finding: Finding): string {
  const { what, error, limit } = finding;
  const value = Number.isInteger(error) ? error : Number(error.toFixed(error < 1 ? 3 : 1));
  return `${value}${what.startsWith("%") ? "" : " "}${what}${holds(finding) ? "" : ` (at most ${limit} is right)`}`;
}
