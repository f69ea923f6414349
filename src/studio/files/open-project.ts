import { PROJECT_EXTENSION } from "../../project/extension.ts";
import type { Project } from "../../project/project.ts";
import { isProject, readProject } from "../../project/project-file.ts";
import type { Picked } from "../engine/source.ts";
import { named } from "./picked-files.ts";

/**
 * The project that was dropped, if one was, and what was dropped beside it. One inside a folder does not count,
 * since a capture's folder may hold its results. A file on its own is known by its content too.
 */
export async function openProjectAmong({
  name,
  files,
  loose,
}: Picked): Promise<{ project?: Project; beside?: Picked }> {
  const isAlone = files.length === 1 && files[0].path === name;
  const found = files.filter(
    ({ path }) => (loose || isAlone) && !path.includes("/") && path.toLowerCase().endsWith(PROJECT_EXTENSION),
  );
  if (found.length > 1) throw new Error("They hold several projects. Open one at a time.");
  const own = found[0] ?? (isAlone && (await isProject(files[0].file)) ? files[0] : undefined);
  if (!own) return {};
  const others = files.filter((file) => file !== own);
  return { project: await readProject(own.file), beside: others.length > 0 ? named(others) : undefined };
}
