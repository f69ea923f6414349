import { type Mat4, mat4 } from "../../../geometry/transform.ts";
import type { ShapeStage, State } from "../../pack.ts";
import { decodeOccupancy, occupancyField } from "./decode-occupancy.ts";
import { detailStage } from "./detail-stage.ts";
import type { Generation } from "./generation.ts";
import { guidedVelocities, timeWaves } from "./guided-flow.ts";
import { cameraFromCube, guessWorldFromCube } from "./placement.ts";
import { MAX_VOXELS, withinLimit, withoutInterior } from "./prune-voxels.ts";
import { LATENT, LATENT_CHANNELS, POSE_CHANNELS } from "./sizes.ts";
import { pointScalingOf } from "./view.ts";
import { Voxels } from "./voxels.ts";

/** Stage 1: a dense latent that decodes to occupied voxels, and from SAM 3D the pose. */
export async function shapeStage(generation: Generation): Promise<ShapeStage> {
  const { networks, subject, plan, model } = generation;
  const { anchor, distilledSteps } = plan;
  const camera = subject.stack.cameras[anchor];
  const scaling = pointScalingOf(await generation.view(anchor));
  const x = {
    rows: LATENT ** 3,
    channels: LATENT_CHANNELS,
    cells: generation.observedCells(Voxels.all(LATENT)),
  };
  const tensors = { x, ...(model.isSam3d && { pose: { rows: 1, channels: POSE_CHANNELS } }) };
  const velocities = guidedVelocities(networks, {
    network: "shape-flow",
    tensors,
    anchor,
    guidance: distilledSteps ? 0 : model.stage1.guidance,
    conditions: await generation.conditions("shape-condition"),
    constants: { stride: timeWaves(networks, distilledSteps ? 1 / distilledSteps : 0) },
  });

  /** Where the cube will be if the pose goes on as it is going for the time that is `left`. */
  const worldFromCube = async (state: State, going = state, left = 0): Promise<Mat4> => {
    if (!model.isSam3d) return guessWorldFromCube(subject.points, camera);
    const [pose, velocity] = [
      await generation.read(state.pose, POSE_CHANNELS),
      await generation.read(going.pose, POSE_CHANNELS),
    ];
    const tokens = pose.map((value, i) => value + left * velocity[i]);
    return mat4.multiply(camera.worldFromCamera, cameraFromCube(tokens, scaling));
  };
  const occupiedIn = async (state: State): Promise<Voxels> =>
    decodeOccupancy(networks, await generation.read(state.x, x.rows * x.channels));

  return {
    tensors,
    timeShift: model.stage1.timeShift,
    velocities,
    observed: async (sources, state, t, going) =>
      generation.observed(sources, await worldFromCube(state, going, 1 - t)),
    preview: async (scope, state) =>
      occupancyField(scope, await occupiedIn(state), await worldFromCube(state)),
    decode: async (state) => {
      const occupied = await occupiedIn(state);
      // TRELLIS keeps its inside, but not past the limit that the buffers are sized for.
      const surface = model.isSam3d || occupied.count > MAX_VOXELS ? withoutInterior(occupied) : occupied;
      const { voxels, factor } = withinLimit(surface);
      return detailStage(generation, voxels, mat4.uniformScale(await worldFromCube(state), factor));
    },
  };
}
