import { type ChildProcess, spawn } from "node:child_process";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { expect } from "vitest";
import { temporaryFolder } from "./temporary-folder.ts";

export interface Ending {
  code: number | null;
  stdout: string;
  stderr: string;
}

interface RunOptions {
  env?: NodeJS.ProcessEnv;
  /** Called with the command's first output. */
  onOutput?(command: ChildProcess): void;
}

const BIN = resolve(import.meta.dirname, "../../bin/roomwright.js");

/** A path in the test file's own folder, in which the command runs. */
export const at = await temporaryFolder();

export async function put(folder: string, files: Record<string, string | Uint8Array>): Promise<void> {
  for (const [path, content] of Object.entries(files)) {
    await mkdir(dirname(at(folder, path)), { recursive: true });
    await writeFile(at(folder, path), content);
  }
}

export const textAt = (...parts: string[]): Promise<string> => readFile(at(...parts), "utf8");

/** Runs the built command. A line is split at its spaces. */
export function roomwright(line: string | string[], { env, onOutput }: RunOptions = {}): Promise<Ending> {
  const words = Array.isArray(line) ? line : line.split(" ");
  const command = spawn(process.execPath, [BIN, ...words], { cwd: at(), env: { ...process.env, ...env } });
  const text = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"] as const)
    command[stream].on("data", (data) => (text[stream] += data));
  command.stdout.once("data", () => onOutput?.(command));
  return new Promise((done) => command.on("close", (code) => done({ code, ...text })));
}

/** Gives what it printed. */
export async function succeed(line: string | string[], options?: RunOptions): Promise<string> {
  const { stdout, ...ending } = await roomwright(line, options);
  expect(ending).toEqual({ code: 0, stderr: "" });
  return stdout;
}

export function expectFailure({ code, stderr }: Ending, message: RegExp, expectedCode = 1): void {
  expect(stderr).toMatch(/^roomwright: [^\n]+\n$/);
  expect(stderr).toMatch(message);
  expect(code).toBe(expectedCode);
}
