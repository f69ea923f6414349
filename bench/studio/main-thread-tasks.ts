import { writeFile } from "node:fs/promises";
import type { Browser, Page } from "@playwright/test";
import { greatest, sort } from "d3-array";

export interface Task {
  /** The thread's own time, which a busy machine does not stretch. */
  cpuMilliseconds: number;
  wallMilliseconds: number;
  /** The script that took most of it. */
  script: string;
}

interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args: { name?: string; data?: { url?: string } };
}

/** The page's tasks while `work` goes on, longest first. A trace that is kept opens in DevTools' Performance panel. */
export async function mainThreadTasks(
  browser: Browser,
  page: Page,
  work: () => Promise<void>,
  keepAt?: string,
): Promise<Task[]> {
  const categories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
  if (keepAt) categories.push("disabled-by-default-v8.cpu_profiler");
  await browser.startTracing(page, { categories });
  await work();
  const trace = await browser.stopTracing();
  if (keepAt) await writeFile(keepAt, trace);
  const all: TraceEvent[] = JSON.parse(trace.toString()).traceEvents;
  const threads = all.filter(({ name, args }) => name === "thread_name" && args.name === "CrRendererMain");
  const events = all.filter(({ pid, tid }) =>
    threads.some((thread) => thread.pid === pid && thread.tid === tid),
  );
  const scripts = events.filter(({ args }) => args.data?.url);
  const tasks = events.filter(({ name, tdur = 0 }) => name === "RunTask" && tdur > 1000);
  if (tasks.length === 0) throw new Error("The trace holds no task of the page.");
  return sort(tasks, ({ tdur = 0 }) => -tdur).map(({ ts, dur = 0, tdur = 0 }) => {
    const inside = scripts.filter((event) => event.ts >= ts && event.ts <= ts + dur);
    const url = greatest(inside, (event) => event.dur ?? 0)?.args.data?.url ?? "";
    return { cpuMilliseconds: tdur / 1000, wallMilliseconds: dur / 1000, script: url.replace(/.*\//, "") };
  });
}
