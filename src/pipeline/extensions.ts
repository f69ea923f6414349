import type { Named, Registry } from "../extensions/registry.ts";
import { defineFusionRule, RULES } from "../flow/fusion-rules.ts";
import { defineLossTerm, LOSS_TERMS } from "../layout/loss-terms.ts";
import { defineSelector, SELECTORS } from "../selection/selectors.ts";

/** What an extension may add to. */
const DEFINERS = { defineFusionRule, defineSelector, defineLossTerm };
const BUILT_IN = new Set<Named>([...RULES.all, ...SELECTORS.all, ...LOSS_TERMS.all]);

/** The default export of a researcher's file. It imports nothing, so one file serves Node, the page and the worker. */
export type Extension = (roomwright: typeof DEFINERS) => void | Promise<void>;

/** What the user's own code has defined there. */
export function addedTo<T extends Named>(registry: Registry<T>): T[] {
  return registry.all.filter((entry) => !BUILT_IN.has(entry));
}

const loaded = new Set<string>();

/** Runs the code at `url`, once. Only the user may choose it: never a link, a capture or a project. */
export async function loadExtension(name: string, url: string): Promise<void> {
  if (loaded.has(url)) return;
  try {
    const { default: extension } = await import(/* @vite-ignore */ url);
    if (typeof extension !== "function") throw new Error("its default export must be a function.");
    await (extension as Extension)(DEFINERS);
  } catch (cause) {
    throw new Error(`The extension ${name} cannot be used: ${(cause as Error).message}`, { cause });
  }
  loaded.add(url);
}
