import type { Check, SelfTest } from "./self-test-state.ts";

export function timeLabel(seconds?: number): string {
  if (seconds === undefined) return "";
  return seconds < 1 ? `${(seconds * 1000).toFixed(1)} ms` : `${seconds.toFixed(2)} s`;
}

export function verdictOf({ checks, problem }: SelfTest): string {
  if (problem) return `The checks could not start. ${problem}`;
  const count = (wanted: Check["state"]): number => checks.filter(({ state }) => state === wanted).length;
  if (checks.length > 0 && count("passed") === checks.length) return `All ${checks.length} checks passed.`;
  return `${count("passed")} passed, ${count("failed")} failed, ${count("not run")} not run.`;
}

/** Markdown, which also reads well as plain text. */
export function reportOf(test: SelfTest, browser: string): string {
  const { device, checks } = test;
  const facts = device && [
    `- Adapter: ${device.adapter || "not named"}${device.software ? " (software)" : ""}`,
    `- Features: ${device.features.join(", ") || "none"}`,
    `- Model provider: ${device.provider}`,
  ];
  const rows = checks.map(({ name, state, seconds, detail = "" }) => [
    name,
    state,
    timeLabel(seconds),
    detail.replace(/[\s|]+/g, " "),
  ]);
  const table = [["Check", "Result", "Time", "Found"], Array(4).fill("---"), ...rows];
  return [
    `Roomwright's self-test: ${verdictOf(test)}`,
    "",
    `- Browser: ${browser}`,
    ...(facts ?? []),
    ...(rows.length > 0 ? ["", ...table.map((cells) => `| ${cells.join(" | ")} |`)] : []),
  ].join("\n");
}
