import { mean, range } from "d3-array";
import { Vector3 } from "three";
import { expect, test } from "vitest";
import { unproject } from "../geometry/camera.ts";
import { mergeMeshes, transformMesh } from "../geometry/mesh.ts";
import { fromRows, mat4 } from "../geometry/transform.ts";
import { treeOf } from "../geometry/triangle-tree.ts";
import { interleaved, readPly } from "../io/ply.ts";
import { block, table } from "../testing/box-room.ts";
import { openFiles } from "../testing/capture-files.ts";
import { gpu } from "../testing/gpu.ts";
import { worldOf } from "../testing/worlds.ts";
import { mapPly, planesJson, reportJson, writeRecording } from "./exploration-files.ts";
import { explore } from "./explore.ts";
import { DEFAULT_EXPLORE_SETTINGS } from "./settings.ts";

const Z_UP = mat4.rotationX(Math.PI / 2);
const MESHES = [
  block([3, 2.2, 2.6], [0, 0, 0]),
  mergeMeshes([table(0.6, 0), block([0.5, 0.8, 1], [-1.25, 0, 0])]),
].map((mesh) => transformMesh(mesh, Z_UP));
const settings = { ...DEFAULT_EXPLORE_SETTINGS, width: 96, height: 54, frames: 120, replays: 1 };
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

test("a room with +Z up is mapped, and every file is in its own frame", { tags: "long" }, async () => {
  const exploration = await explore({ ...worldOf(...MESHES), names: { 1: "table" } }, { gpu, settings });
  const { figures, progress } = exploration;
  expect(figures.coverage).toBeGreaterThan(0.85);
  expect(progress[0].coverage).toBeLessThan(0.4);
  expect(figures.accuracy).toBeLessThan(0.003);
  expect(figures.psnr).toBeGreaterThan(25);

  const tree = treeOf(mergeMeshes(MESHES));
  const distance = (point) => tree.closestPointToPoint(new Vector3(...point)).distance;
  const centres = interleaved(readPly(mapPly(exploration)).elements.get("vertex"), ["x", "y", "z"]);
  expect(mean(range(500), (i) => distance(centres.slice(i * 30, i * 30 + 3)))).toBeLessThan(0.003);
  const { trajectory } = parse(reportJson(exploration));
  expect(trajectory).toHaveLength(120);
  // Its x axis is level.
  expect(
    trajectory.every(
      (rows) => Math.abs(rows[2][0]) < 1e-9 && distance(mat4.getTranslation(fromRows(rows))) > 0.2,
    ),
  ).toBe(true);
  const { planes, tree: edges } = parse(planesJson(exploration));
  const floor = planes.find(({ normal }) => normal[2] > 0.99);
  expect([floor.structural, Math.abs(floor.offset) < 0.01, edges.flat().includes(floor.id)]).toEqual([
    true,
    true,
    true,
  ]);

  const files = {};
  await writeRecording(exploration, async (path, bytes) => Object.assign(files, { [path]: bytes }));
  const capture = await openFiles(files);
  const { camera, depth } = await capture.frames.at(-1).load(Infinity);
  expect([capture.frames.length, capture.instanceNames]).toEqual([40, { 1: "table" }]);
  expect(distance(unproject(camera, 0.5, 0.5, depth[0]))).toBeLessThan(0.002);
});

test("an observer can end a run and keep its map, and a signal cancels one", async () => {
  const world = worldOf(MESHES[0]);
  const cancel = new AbortController();
  const finished = await explore(world, {
    gpu,
    settings,
    observer: async ({ frame }) => (frame === 2 ? "finish" : undefined),
  });
  expect([finished.trajectory.length, finished.gaussians.length > 0]).toEqual([3, true]);
  const observer = () => cancel.abort(new Error("stop"));
  await expect(explore(world, { gpu, settings, signal: cancel.signal, observer })).rejects.toThrow("stop");
});
