import { mean, range } from "d3-array";
import { expect, test } from "vitest";
import { Random } from "../geometry/random.ts";
import { vec3 } from "../geometry/transform.ts";
import { treeOf } from "../geometry/triangle-tree.ts";
import { GaussianMap } from "../mapping/gaussian-map.ts";
import { packGaussians } from "../splat/gaussians.ts";
import { block } from "../testing/box-room.ts";
import { gpu, scope } from "../testing/gpu.ts";
import { coverageOf } from "./map-coverage.ts";
import { compareWithSurface } from "./map-geometry.ts";

test("accuracy, completion and coverage are those of a search over all Gaussians", async () => {
  const random = new Random(0);
  const onFloor = (height) => [random.between(-0.5, 0.5), height, random.between(-0.5, 0.5)];
  const gaussians = range(200).map((i) => ({
    // One in ten floats, which the paper's protocol does not notice.
    mean: onFloor(i % 10 ? random.between(0, 0.02) : 1),
    opacity: random.next(),
    scale: [0.01, random.between(0.01, 0.2), 0.01],
    rotation: [0, 0, 0, 1],
    color: [0, 0, 0],
  }));
  const samples = range(300).map(() => onFloor(0));
  const counted = gaussians.filter(({ opacity, scale }) => opacity > 0.3 && scale[1] < 0.15);
  const distances = samples.map((sample) =>
    Math.min(...counted.map((gaussian) => vec3.distance(gaussian.mean, sample))),
  );

  const [surface, visible, packed] = [
    block([1, 0, 1], [0, 0, 0]),
    Float32Array.from(samples.flat()),
    packGaussians(gaussians),
  ];
  const figures = compareWithSurface(packed, { surface, tree: treeOf(surface), visible });
  expect(figures.accuracy).toBeCloseTo(
    mean(gaussians, (gaussian) => gaussian.mean[1]),
    6,
  );
  expect(figures.completion).toBeCloseTo(mean(distances), 6);
  expect(figures.accuracyByPaper).toBeCloseTo(0.01, 2);
  const map = new GaussianMap(scope);
  map.append(gaussians.length, () => gpu.write(map.buffers.gaussians, packed));
  expect(await coverageOf(scope, visible)(map)).toBeCloseTo(
    mean(distances, (distance) => Number(distance < 0.05)),
    6,
  );
});
