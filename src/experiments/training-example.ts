import { describeGrid, gatherEvidence, measureSurface } from "../flow/packs/built-in/evidence.ts";
import { findObjectFrame, gridAround, type ObjectFrame } from "../flow/packs/built-in/object-frame.ts";
import { type Subject, subjectOf } from "../flow/subject.ts";
import { cleanMasks } from "../frames/clean-masks.ts";
import { FrameStack } from "../frames/frame-stack.ts";
import { type Box, boundsOf, boxSize, boxUnion } from "../geometry/box.ts";
import type { Mesh } from "../geometry/mesh.ts";
import type { Random } from "../geometry/random.ts";
import { mat4, transformPoints, vec3 } from "../geometry/transform.ts";
import type { Gpu } from "../gpu/gpu.ts";
import type { Scope } from "../gpu/scope.ts";
import { addSensorNoise } from "../raster/add-sensor-noise.ts";
import { renderMeshes } from "../raster/render-meshes.ts";
import { findSightings } from "../volume/find-sightings.ts";
import { voxelizeMesh } from "../volume/voxelize-mesh.ts";
import { type TrainingScene, type TrainingShape, trainingScene } from "./training-scene.ts";

/** Stored first in an example; `training/examples.py` reads the same layout. */
const EXAMPLE_VERSION = 1;
const MIN_POINTS = 150;
/** The share of examples whose grid is fitted to the whole object. The rest teach the pack to find its extent. */
const FITTED_SHARE = 0.68;

/**
 * One example for the built-in pack, or nothing if the cameras missed the shape: five floats (the version
 * and the grid's description), then as bytes the true distances and colours, and the evidence and colours
 * of all frames and of one.
 */
export function trainingExample(
  gpu: Gpu,
  shape: TrainingShape,
  random: Random,
): Promise<Uint8Array[] | undefined> {
  return gpu.scoped(async (scope) => {
    const scene = trainingScene(shape, random);
    const subject = await observe(scope, scene, random);
    if (!subject) return undefined;
    const frame = findObjectFrame(subject);
    const fitted = random.chance(FITTED_SHARE);
    const grid = gridAround(fitted ? roughExtent(scene.target, frame, random) : frame.search, frame);
    const truth = voxelizeMesh(scope, scene.target, grid);

    const bytes = async (buffer: GPUBuffer, low = 0): Promise<Uint8Array> => {
      const values = new Float32Array(await gpu.read(buffer));
      const quantised = new Uint8Array(values.length);
      for (let i = 0; i < values.length; i++) quantised[i] = ((values[i] - low) / (1 - low)) * 255 + 0.5;
      return quantised;
    };
    const parts: Uint8Array[] = [
      new Uint8Array(Float32Array.of(EXAMPLE_VERSION, ...describeGrid(grid, fitted)).buffer),
      await bytes(truth.distances, -1),
      await bytes(measureSurface(scope, [truth.seen]).colors),
    ];
    for (const source of ["all frames", random.pick(subject.views).frame] as const) {
      const { space, colors } = gatherEvidence(scope, subject, source, grid);
      parts.push(await bytes(space), await bytes(colors));
    }
    return parts;
  });
}

/** Captures the scene with a faulty sensor, and reads the frames as a run does. */
async function observe(scope: Scope, scene: TrainingScene, random: Random): Promise<Subject | undefined> {
  const stack = new FrameStack(scope, scene.cameras);
  renderMeshes(stack, [
    { mesh: scene.target, id: 1 },
    ...scene.surroundings.map((mesh) => ({ mesh, id: 0 })),
  ]);
  if (random.chance(0.8)) {
    const diagonal = vec3.length(boxSize(boundsOf(scene.target.positions)));
    // Noise is set against the object's size, as the grid is: up to about half a voxel, or two from afar.
    const noise = Math.min(random.between(0, scene.isFar ? 0.02 : 0.006) * diagonal + 0.001, 0.015);
    await addSensorNoise(stack, {
      depthNoise: noise / (1.4 * diagonal) ** 2,
      dropout: random.pick([0, 0, 0, 0.05, 0.2]),
      maskError: random.between(0, 0.8),
      seed: random.integer(0, 2 ** 30),
    });
    const drift = noise * random.pick([0.2, 0.5, 1]);
    stack.setPoses(
      scene.cameras.map((camera) =>
        mat4.translate(
          camera.worldFromCamera,
          [0, 0, 0].map(() => random.normal() * drift),
        ),
      ),
    );
  }
  await cleanMasks(stack);
  const [sighting] = await findSightings(stack);
  return sighting && sighting.points.length >= MIN_POINTS * 3
    ? subjectOf(stack, sighting, scene.planes)
    : undefined;
}

/** The object's box, about as wrong as the pack's own estimate of it. */
function roughExtent(target: Mesh, { worldFromObject, observed }: ObjectFrame, random: Random): Box {
  const whole = boundsOf(transformPoints(target.positions, mat4.inverse(worldFromObject)));
  const size = boxSize(whole);
  const rough = (side: keyof Box): number[] =>
    whole[side].map(
      (face, axis) =>
        face + random.normal() * (0.008 * size[axis] + 0.06 * Math.abs(face - observed[side][axis])),
    );
  return boxUnion({ min: rough("min"), max: rough("max") }, observed);
}
