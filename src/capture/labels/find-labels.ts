import { basename, dirname, join } from "pathe";
import { z } from "zod";
import type { Mesh } from "../../geometry/mesh.ts";
import { CaptureError } from "../capture.ts";
import type { FileTree } from "../file-tree.ts";
import { readJson } from "../read-text.ts";
import { once } from "../schedule.ts";
import { readScan, type Scan, splitScan } from "./read-scan.ts";

/** A scan of the whole room, with an instance id on every face. */
export interface LabelledScan {
  path: string;
  names(): Promise<Record<number, string>>;
  /** By id; 0 is what has no label. */
  parts(): Promise<Map<number, Mesh>>;
}

const id = z.int().min(0).max(65534);
const habitatSchema = z.object({ objects: z.array(z.object({ id, class_name: z.string() })) });
const groupsSchema = z.object({
  segGroups: z.array(z.object({ objectId: id, label: z.string(), segments: z.array(z.number()) })),
});
const segmentsSchema = z.object({ segIndices: z.array(z.number()) });

/** The labelled mesh directly in a folder: Replica's `habitat/`, ScanNet++'s `scans/`, or a ScanNet scene. */
export function findLabels(files: FileTree, folder: string): LabelledScan | undefined {
  const file = (name: RegExp): string | undefined => files.list(folder, name)[0];
  const habitat = file(/^mesh_semantic\.ply$/i);
  if (habitat) return replicaLabels(files, habitat);
  const [laser, annotation] = [file(/^mesh_aligned_0\.05\.ply$/i), file(/^segments_anno\.json$/i)];
  if (laser && annotation) return segmentLabels(files, laser, annotation, join(folder, "segments.json"), 0);
  const [fused, segments] = [file(/_vh_clean_2\.ply$/i), file(/_vh_clean_2\..*segs\.json$/i)];
  const aggregation = findAggregation(files, folder);
  return fused && segments && aggregation ? segmentLabels(files, fused, aggregation, segments, 1) : undefined;
}

/** The names of a ScanNet scene's instances, which need no mesh. */
export async function scanNetNames(
  files: FileTree,
  folder: string,
): Promise<Record<number, string> | undefined> {
  const path = findAggregation(files, folder);
  return path ? namesOf(await readJson(files, path, groupsSchema), 1) : undefined;
}

function findAggregation(files: FileTree, folder: string): string | undefined {
  return files.list(folder, /(?<!_vh_clean)\.aggregation\.json$/i)[0];
}

function replicaLabels(files: FileTree, path: string): LabelledScan {
  return {
    path,
    async names() {
      const info = files.resolve(dirname(path), "info_semantic.json");
      const { objects } = await readJson(files, info, habitatSchema);
      // Replica gives this class to what nobody labelled.
      const named = objects.filter(({ id, class_name }) => id && class_name !== "undefined");
      return Object.fromEntries(named.map(({ id, class_name }) => [id, class_name]));
    },
    parts: once(async () => {
      const scan = await readScan(files, path);
      const ids = scan.faceIds;
      if (!ids) throw new CaptureError(`${path} has no object_id on its faces.`);
      return splitScan(scan, (face) => ids[face] & 0xffff);
    }),
  };
}

/** ScanNet counts objects from 0, and adds 1 in its masks. */
function segmentLabels(
  files: FileTree,
  path: string,
  groupsPath: string,
  segmentsPath: string,
  idOffset: number,
): LabelledScan {
  const groups = once(() => readJson(files, groupsPath, groupsSchema));
  const idsOfVertices = async (scan: Scan): Promise<number[]> => {
    const { segIndices } = await readJson(files, segmentsPath, segmentsSchema);
    if (segIndices.length * 3 !== scan.positions.length) {
      throw new CaptureError(
        `${segmentsPath} has ${segIndices.length} vertices, but ${basename(path)} has ${scan.positions.length / 3}.`,
      );
    }
    // Where labels overlap, the smallest instance wins, as in ScanNet++'s own tools.
    const largestFirst = (await groups()).segGroups.toSorted((a, b) => b.segments.length - a.segments.length);
    const owners = new Map<number, number>();
    for (const { objectId, segments } of largestFirst) {
      for (const segment of segments) owners.set(segment, objectId + idOffset);
    }
    return segIndices.map((segment) => owners.get(segment) ?? 0);
  };
  return {
    path,
    names: async () => namesOf(await groups(), idOffset),
    parts: once(async () => {
      const scan = await readScan(files, path);
      const ids = await idsOfVertices(scan);
      return splitScan(scan, (face) => {
        const [a, b, c] = scan.faces[face];
        return ids[b] === ids[c] ? ids[b] : ids[a];
      });
    }),
  };
}

function namesOf({ segGroups }: z.infer<typeof groupsSchema>, idOffset: number): Record<number, string> {
  return Object.fromEntries(segGroups.map(({ objectId, label }) => [objectId + idOffset, label]));
}
