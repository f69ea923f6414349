import { access } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { loadExtension } from "../pipeline/extensions.ts";
import { unreadable } from "./read-user-file.ts";

export async function loadExtensionPaths(paths: readonly string[] = []): Promise<void> {
  for (const path of paths) {
    await access(path).catch(unreadable(path));
    await loadExtension(path, pathToFileURL(path).href);
  }
}
