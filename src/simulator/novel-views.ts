import { greatest, range } from "d3-array";
import { Random } from "../geometry/random.ts";
import type { Mat4, Vec3 } from "../geometry/transform.ts";
import { distanceTo } from "../geometry/triangle-tree.ts";
import { CELL } from "../mapping/distance-field.ts";
import { poseOf } from "../planning/motion.ts";
import type { WorldSurvey } from "./survey-world.ts";

const VIEWS = 36;
const CLEARANCE = 0.5;
const MAX_PITCH = (20 * Math.PI) / 180;
const TRIES = 100;

/** Seeded poses for judging a map, the same for every run in a region. In a cramped one they are as clear as can be found. */
export function novelViews({ region, tree, interior: { field } }: WorldSurvey): Mat4[] {
  const random = new Random(0);
  const clearance = (point: Vec3): number => distanceTo(tree, point);
  return range(VIEWS).map(() => {
    const spots = range(TRIES).map(() =>
      field.positionOf(random.pick(region)).map((metres) => metres + random.between(-0.5, 0.5) * CELL),
    );
    const position =
      spots.find((spot) => clearance(spot) >= CLEARANCE) ?? (greatest(spots, clearance) as Vec3);
    return poseOf({
      position,
      yaw: random.between(0, 2 * Math.PI),
      pitch: random.between(-MAX_PITCH, MAX_PITCH),
    });
  });
}
