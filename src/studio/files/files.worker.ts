import { expose } from "comlink";
import { openProject, projectToBlob } from "../../project/project-file.ts";
import { joinCapture } from "./join-capture.ts";
import { openModels } from "./open-models.ts";
import { openProjectAmong } from "./open-project.ts";
import { sortDrop } from "./sort-drop.ts";

const api = {
  sortDrop,
  openModels,
  openProject,
  openProjectAmong,
  joinCapture,
  projectToBlob,
};

export type FilesApi = typeof api;
expose(api);
