import { furnishedRoom } from "../procedural/furnished-room.ts";
import type { World } from "./world.ts";

export function proceduralWorld(seed: number): World {
  return { name: `Procedural room ${seed}`, ...furnishedRoom(seed), lighting: "lit", notes: [] };
}
