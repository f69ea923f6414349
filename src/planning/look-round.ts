import { greatest } from "d3-array";
import { type Camera, frustumPlanes, type Intrinsics } from "../geometry/camera.ts";
import { fibonacciSphere } from "../geometry/fibonacci-sphere.ts";
import { type Vec3, vec3 } from "../geometry/transform.ts";
import { facing, poseOf, STEP_RADIANS, type Stance, turnBetween } from "./motion.ts";

const [DIRECTIONS, HEADINGS] = [2000, 150];
/** A direction counts as seen this far inside the image, which is over half the way to the next, so no sliver is left. */
const MARGIN_RADIANS = 0.06;
const FRAMES_OF_PATIENCE = 2;

/** At first nothing around the agent is known to be free, so under every strategy it turns on the spot. */
export class LookRound {
  #unseen = fibonacciSphere(DIRECTIONS);

  see(camera: Camera): void {
    const shows = showsDirection(camera);
    this.#unseen = this.#unseen.filter((direction) => !shows(direction));
  }

  /** The heading that shows the most new directions for the turn, or nothing once all were seen. */
  next(lens: Intrinsics, stance: Stance): Stance | undefined {
    const stride = Math.ceil(this.#unseen.length / HEADINGS);
    const headings = this.#unseen.filter((_, i) => i % stride === 0).map((to) => facing(stance.position, to));
    return greatest(headings, (heading) => {
      const shown = this.#unseen.filter(showsDirection({ ...lens, worldFromCamera: poseOf(heading) }));
      return shown.length / (turnBetween(stance, heading) / STEP_RADIANS + FRAMES_OF_PATIENCE);
    });
  }
}

function showsDirection(camera: Camera): (direction: Vec3) => boolean {
  const planes = frustumPlanes(camera);
  return (direction) => planes.every(({ normal }) => vec3.dot(normal, direction) > MARGIN_RADIANS);
}
