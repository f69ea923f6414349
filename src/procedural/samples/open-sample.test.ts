import { range } from "d3-array";
import { expect, test } from "vitest";
import { boundsOf, padded } from "../../geometry/box.ts";
import { cameraPosition, maySee } from "../../geometry/camera.ts";
import { gpu } from "../../testing/gpu.ts";
import { SAMPLE_KEYS } from "./catalogue.ts";
import { openSample, stageSample } from "./open-sample.ts";

const holds = ({ min, max }, point) => point.every((value, axis) => value >= min[axis] && value <= max[axis]);

test.each(SAMPLE_KEYS)(
  "in %s, the pieces and the cameras are in the room, and no camera is in a piece",
  (key) => {
    const { meshes, cameras } = stageSample(key);
    const [room, ...pieces] = meshes.map(({ mesh }) => boundsOf(mesh.positions));
    const eyes = cameras.map(cameraPosition);
    for (const point of [...eyes, ...pieces.flatMap(({ min, max }) => [min, max])])
      expect(holds(padded(room, 0.01), point), String(point)).toBe(true);
    expect(eyes.filter((eye) => pieces.some((piece) => holds(padded(piece, 0.1), eye)))).toEqual([]);
  },
);

test.each(SAMPLE_KEYS)(
  "in %s, every edge of the room is in some frame, so its shell is not ragged",
  (key) => {
    const { meshes, cameras } = stageSample(key);
    const [x, y, z] = boundsOf(meshes[0].mesh.positions).max;
    const edges = range(-1, 1, 0.05).flatMap((t) =>
      [-1, 1].flatMap((side) =>
        [0, y].flatMap((height) => [
          [t * x, height, side * z],
          [side * x, height, t * z],
        ]),
      ),
    );
    expect(
      edges.filter((point) => !cameras.some((camera) => maySee(camera, Float32Array.from(point)))),
    ).toEqual([]);
  },
);

test("a sample's frames have depth everywhere, and show each of its true objects", async () => {
  const capture = openSample(gpu, "office");
  const seen = new Set();
  for (const frame of capture.frames.filter((_, i) => i % 3 === 0)) {
    const { depth, ids } = await frame.load(80 * 60);
    expect(depth.filter(Boolean).length / depth.length).toBeGreaterThan(0.999);
    for (const id of ids) seen.add(id);
  }
  expect(seen).toEqual(new Set([0, ...(await capture.truth()).keys()]));
});
