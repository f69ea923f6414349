import { dirname, isAbsolute, join, normalize, resolve, sep } from "node:path";
import { rollup } from "d3-array";
import { withoutArchive } from "../../capture/file-tree.ts";
import { PROJECT_EXTENSION } from "../../project/extension.ts";
import { captureRoot, SAMPLE_PREFIX } from "../capture-path.ts";
import { readText } from "../read-user-file.ts";
import { digest } from "./digest.ts";

export interface NamedCapture {
  /** That of its folder among the results. */
  name: string;
  path: string;
}

/** Task `task` of `tasks`, counted from 0 or from 1. */
export type Share = [task: number, tasks: number];

/** Names that the table and the failures' files might have, and those of hidden folders. */
const RESERVED = /^\.|^$|\.(csv|md|txt)$/i;
const PLACEHOLDER = /\{(capture|scene)\}/g;

/** A capture a line, relative to the list's own folder. */
export async function readList(path: string): Promise<string[]> {
  const lines = (await readText(path)).split(/[\r\n]+/).map((line) => line.trim().replace(/^"(.*)"$/, "$1"));
  return lines
    .filter((line) => line && !line.startsWith("#"))
    .map((line) => (isAbsolute(line) || line.startsWith(SAMPLE_PREFIX) ? line : join(dirname(path), line)));
}

/**
 * Each capture once, named by as few of its path's last parts as tell it from the others. The names and their
 * order do not depend on the order of the paths, so every task of an array agrees on them.
 */
export function nameCaptures(paths: readonly string[]): NamedCapture[] {
  const placeOf = (path: string): string =>
    path.startsWith(SAMPLE_PREFIX) ? path.replaceAll(":", "-") : resolve(captureRoot(path));
  const captures = [...new Map(paths.map((path) => [placeOf(path), path]))].map(([place, path]) => {
    const parts = withoutArchive(place.replace(new RegExp(`\\${PROJECT_EXTENSION}$`), "")).split(sep);
    return {
      place,
      path,
      tails: parts.map((_, i) =>
        parts
          .slice(-1 - i)
          .filter(Boolean)
          .join("-")
          .replace(/^(\w):/, "$1"),
      ),
    };
  });
  const isOnlyTail = isOnlyAmong(captures.flatMap(({ tails }) => [...new Set(tails)]));
  const names = captures.map(({ tails }) => tails.find(isOnlyTail));
  return captures
    .map(({ place, path, tails }, i) => {
      const name = names[i];
      const isUsable = name !== undefined && !RESERVED.test(name);
      return { path, name: isUsable ? name : `${tails[0].replace(/^\.+/, "")}-${digest(place).slice(0, 8)}` };
    })
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

export function shareOf<T>(all: readonly T[], [task, tasks]: Share = [0, 1]): T[] {
  return all.filter((_, i) => (i + 1) % tasks === task % tasks);
}

export function hasPlaceholder(template: string): boolean {
  return template.search(PLACEHOLDER) >= 0;
}

/** A path in which `{capture}` stands for a capture's path, and `{scene}` for its name. */
export function pathFor({ name, path }: NamedCapture, template?: string): string | undefined {
  if (!template || !hasPlaceholder(template)) return template;
  return normalize(template.replace(PLACEHOLDER, (_, key) => (key === "scene" ? name : captureRoot(path))));
}

/** macOS and Windows take names for the same that differ only in case, or in how accents are encoded. */
function isOnlyAmong(names: string[]): (name: string) => boolean {
  const loose = (name: string): string => name.normalize().toLowerCase();
  const counts = rollup(names, (same) => same.length, loose);
  return (name) => counts.get(loose(name)) === 1;
}
