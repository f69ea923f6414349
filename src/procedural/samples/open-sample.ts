import type { Capture } from "../../capture/capture.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { placed } from "../parts.ts";
import { renderedCapture, type StagedRoom } from "../rendered-capture.ts";
import { SAMPLE_ROOMS, type SampleKey } from "./catalogue.ts";
import { photoWalk } from "./photo-walk.ts";
import { ROOM_PLANS } from "./rooms.ts";

export function stageSample(key: SampleKey): StagedRoom {
  const plan = ROOM_PLANS[key]();
  return {
    meshes: [
      { mesh: plan.shell, id: 0 },
      ...plan.pieces.map(([, mesh, at, turn], i) => ({ mesh: placed(mesh, at, turn), id: i + 1 })),
    ],
    names: Object.fromEntries(plan.pieces.map(([name], i) => [i + 1, name])),
    cameras: photoWalk(plan),
  };
}

/** A sample room as a capture, with masks and its true objects. */
export function openSample(gpu: Gpu, key: SampleKey): Capture {
  const room = stageSample(key);
  const objects = room.meshes.filter(({ id }) => id > 0);
  return {
    ...renderedCapture(gpu, SAMPLE_ROOMS[key].name, room, 2),
    up: [0, 1, 0],
    truth: async () => new Map(objects.map(({ id, mesh }) => [id, [mesh]])),
  };
}
