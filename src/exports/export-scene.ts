import { transformMesh } from "../geometry/mesh.ts";
import { mat4, similarityMatrix } from "../geometry/transform.ts";
import type { StreamedFile } from "../io/chunks.ts";
import { objFiles } from "../io/write-obj.ts";
import { usdzChunks } from "../io/write-usdz.ts";
import type { AlignedScene } from "../pipeline/align.ts";
import type { Asset } from "../pipeline/open-assets.ts";
import type { Scene } from "../pipeline/scene.ts";
import {
  type ExportFormat,
  type ExportRequest,
  keyOf,
  labelOf,
  nameOf,
  objectIn,
  shownPart,
} from "./formats.ts";
import { mjcfFiles } from "./mjcf.ts";
import { placedAssetsToGlb } from "./placed-assets.ts";
import { sceneToGlb } from "./scene-glb.ts";
import { sceneSplats, splatPly, splatSpz } from "./scene-splats.ts";
import { notesOn, type Simulation, simulationOf } from "./simulation.ts";
import { urdfFiles } from "./urdf.ts";

export interface ExportOptions extends ExportRequest {
  /** The user's own models, where the scene placed them. GLB, PLY and SPZ then hold the originals. */
  assets?: readonly Asset[];
  signal?: AbortSignal;
  /** Told what was left out, and what was fixed in place. */
  onNote?(note: string): void;
  /** Told the file or folder in hand, and the share of the whole that is done. */
  onProgress?(name: string, fraction: number): void;
}

/** Awaited between steps, with the share of one file's work that is done. */
export type Pause = (done: number) => Promise<void>;

/**
 * A scene's files, made one by one: read each file's chunks before asking for the next. It needs no GPU.
 * docs/exports.md describes the formats.
 */
export async function* exportScene(scene: Scene, options: ExportOptions): AsyncGenerator<StreamedFile> {
  const { assets, signal, onNote, onProgress } = options;
  const formats = [...new Set(options.formats)];
  const shown = shownPart(scene, options.room);
  const alone =
    options.objects &&
    [...new Set(options.objects)].map((id) => ({
      ...scene,
      objects: [objectIn(scene, id)],
      shell: undefined,
    }));
  const hidden = scene.objects.filter((object) => object.hidden).map(({ id }) => id);
  if (!alone && hidden.length > 0)
    onNote?.(`Hidden, so left out: ${hidden.length > 1 ? "objects" : "object"} ${hidden.join(", ")}.`);

  const parts = alone ?? [shown];
  let finished = 0;
  for (const part of parts) {
    const stem = alone ? keyOf(part.objects[0]) : "scene";
    let splats: ReturnType<typeof sceneSplats> | undefined;
    let simulation: Simulation | undefined;
    for (const format of formats) {
      const path = nameOf(stem, format);
      const pause: Pause = async (done) => {
        onProgress?.(path, (finished + done) / (parts.length * formats.length));
        // Signals and messages arrive only between tasks.
        await new Promise((resolve) => setTimeout(resolve));
        signal?.throwIfAborted();
      };
      await pause(0);
      if (format === "mjcf" || format === "urdf") {
        if (!simulation) {
          simulation = await simulationOf(shown, alone && part.objects[0], pause);
          for (const note of notesOn(simulation)) onNote?.(note);
        }
        for (const file of (format === "mjcf" ? mjcfFiles : urdfFiles)(simulation)) {
          signal?.throwIfAborted();
          yield { ...file, path: `${path}/${file.path}` };
        }
      } else if (format === "ply" || format === "spz") {
        splats ??= sceneSplats(part, assets ?? [], pause);
        yield { path, chunks: format === "ply" ? splatPly(await splats) : [await splatSpz(await splats)] };
      } else yield* meshFiles(part, format, stem, assets);
      finished++;
    }
  }
}

async function* meshFiles(
  scene: Scene,
  format: ExportFormat,
  stem: string,
  assets?: readonly Asset[],
): AsyncGenerator<StreamedFile> {
  const path = nameOf(stem, format);
  const meshes = [
    ...scene.objects.map((object) => ({
      key: keyOf(object),
      label: labelOf(object),
      mesh: object.mesh,
      matrix: similarityMatrix(object.sceneFromObject),
    })),
    ...(scene.shell ? [{ key: "room", label: "room", mesh: scene.shell, matrix: mat4.identity() }] : []),
  ].filter(({ mesh }) => mesh.indices.length > 0);
  if (format === "usdz") yield { path, chunks: usdzChunks(scene.survey.name, meshes) };
  else if (format === "obj")
    yield* objFiles(
      `${path}/${stem}`,
      meshes.map((one) => ({ ...one, mesh: transformMesh(one.mesh, one.matrix) })),
    );
  else
    yield {
      path,
      chunks: [await (assets ? placedAssetsToGlb(scene as AlignedScene, assets) : sceneToGlb(scene))],
    };
}
