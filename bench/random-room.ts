import { range } from "d3-array";
import type { Capture } from "../src/capture/capture.ts";
import { FrameStack } from "../src/frames/frame-stack.ts";
import { boundsOf, boxSize } from "../src/geometry/box.ts";
import { lensWithFieldOfView, lookAt } from "../src/geometry/camera.ts";
import type { Mesh } from "../src/geometry/mesh.ts";
import { Random } from "../src/geometry/random.ts";
import type { Scope } from "../src/gpu/scope.ts";
import { FURNITURE } from "../src/procedural/furniture.ts";
import { box, placed } from "../src/procedural/parts.ts";
import { addSensorNoise } from "../src/raster/add-sensor-noise.ts";
import { renderMeshes } from "../src/raster/render-meshes.ts";

const [ROWS, EACH_ROW, FRAMES] = [2, 4, 24];
const GAP_METRES = 0.15;
const GREY = [190, 190, 190];

/** Two rows of procedural furniture before a wall, one hiding the other, seen by a noisy sensor from the front half. */
export async function randomRoom(
  scope: Scope,
  seed: number,
): Promise<{ capture: Capture; truth: Map<number, Mesh> }> {
  const random = new Random(seed);
  const truth = new Map<number, Mesh>();
  const instanceNames: Capture["instanceNames"] = {};
  let [back, widest] = [0, 0];
  for (const _ of range(ROWS)) {
    const pieces = range(EACH_ROW).map(() => {
      const [kind, make] = random.pick(Object.entries(FURNITURE));
      const mesh = placed(make(random), [0, 0, 0], random.between(-0.5, 0.5));
      const bounds = boundsOf(mesh.positions);
      return { kind, mesh, low: bounds.min, size: boxSize(bounds) };
    });
    const width = pieces.reduce((sum, { size }) => sum + size[0] + GAP_METRES, 0);
    let left = -width / 2;
    for (const { kind, mesh, low, size } of pieces) {
      truth.set(truth.size + 1, placed(mesh, [left - low[0], -low[1], back - low[2]]));
      instanceNames[truth.size] = kind;
      left += size[0] + GAP_METRES;
    }
    back += Math.max(...pieces.map(({ size }) => size[2])) + 3 * GAP_METRES;
    widest = Math.max(widest, width);
  }
  const cameras = range(FRAMES).map((i) => {
    const angle = (i / (FRAMES - 1) - 0.5) * 2.6;
    const eye = [
      (widest / 2 + 1) * Math.sin(angle),
      random.between(1.2, 1.8),
      back / 2 + (back / 2 + 1.3) * Math.cos(angle),
    ];
    const target = [random.between(-0.3, 0.3) * widest, 0.5, back * random.between(0.2, 0.7)];
    return { ...lensWithFieldOfView(480, 360, 70), worldFromCamera: lookAt(eye, target) };
  });
  const stack = new FrameStack(scope, cameras);
  const shell = [box([30, 0.1, 30], [0, -0.1, 0], GREY), box([30, 5, 0.1], [0, 0, -0.08], GREY)];
  renderMeshes(stack, [
    ...shell.map((mesh) => ({ mesh, id: 0 })),
    ...[...truth].map(([id, mesh]) => ({ mesh, id })),
  ]);
  await addSensorNoise(stack, { depthNoise: 0.0012, dropout: 0.03, maskError: 0.8, seed });
  const frames = cameras.map(({ worldFromCamera }, i) => ({
    name: `${i}`,
    worldFromCamera,
    load: () => stack.read(i),
  }));
  return {
    truth,
    capture: {
      name: `procedural ${seed}`,
      format: "rendered",
      frames,
      hasMasks: true,
      instanceNames,
      notes: [],
    },
  };
}
