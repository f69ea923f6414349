import { openAsBlob } from "node:fs";
import { access } from "node:fs/promises";
import { CaptureError } from "../capture/capture.ts";
import type { ProjectRun } from "../project/project.ts";
import { isProject, openProject, PROJECT_EXTENSION } from "../project/project-file.ts";
import { unreadable } from "./read-user-file.ts";

export async function isProjectPath(path: string): Promise<boolean> {
  if (path.endsWith(PROJECT_EXTENSION)) return true;
  return access(path)
    .then(async () => isProject(await openAsBlob(path)))
    .catch(() => false);
}

/** The run that was on view. */
export async function openProjectPath(path: string): Promise<ProjectRun> {
  await access(path).catch(unreadable(path));
  return openProject(await openAsBlob(path)).catch((cause: Error) => {
    throw new CaptureError(`${path}: ${cause.message}`, { cause });
  });
}
