import { expose } from "comlink";
import { exportScene } from "../../exports/export-scene.ts";
import { type ExportRequest, exportNames, FORMATS, objectIn, shownPart } from "../../exports/formats.ts";
import { simulationOf } from "../../exports/simulation.ts";
import { streamOf } from "../../io/chunks.ts";
import type { Physics } from "../../physics/physics.ts";
import type { Scene } from "../../pipeline/scene.ts";
import type { Result } from "../engine/model.ts";
import { zipFiles } from "../engine/zip-files.ts";

export interface Estimate extends Required<Physics> {
  reason: string;
  parts: number;
}

const api = {
  /** One file as it is, or several in a zip. They go to a Blob in pieces, which the browser may keep on disk. */
  async export(
    result: Result,
    request: ExportRequest,
    onProgress: (fraction: number) => void,
  ): Promise<{ blob: Blob; name: string; notes: string[] }> {
    const notes: string[] = [];
    const files = exportScene(result, {
      ...request,
      assets: result.models,
      onNote: (note) => notes.push(note),
      onProgress: (_, fraction) => onProgress(fraction),
    });
    const [names, [format]] = [exportNames(request), request.formats];
    if (names.length === 1 && !FORMATS[format].folder) {
      const { value } = await files.next();
      return { blob: await new Response(streamOf(value.chunks)).blob(), name: names[0], notes };
    }
    const blob = await zipFiles(async (add) => {
      for await (const { path, chunks } of files) await add(path, streamOf(chunks));
    });
    return { blob, name: `${names.length === 1 ? names[0] : `objects-${format}`}.zip`, notes };
  },

  /** What an export gives an object for which nothing is chosen. */
  async estimate(scene: Scene, id: number): Promise<Estimate> {
    const { links } = await simulationOf(shownPart(scene), { ...objectIn(scene, id), physics: undefined });
    const [{ mass, friction, fixed, reason, parts }] = links;
    return { mass, friction, fixed, reason, parts: parts.length };
  },
};

export type ExportApi = typeof api;
expose(api);
