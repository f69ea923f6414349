import { boundsOf, boxCentre, boxSize } from "../src/geometry/box.ts";
import { type Mesh, transformMesh } from "../src/geometry/mesh.ts";
import type { Random } from "../src/geometry/random.ts";
import { mat4, type Vec3, vec3 } from "../src/geometry/transform.ts";

const DEGREE = Math.PI / 180;

/** Each takes a true mesh in the upright scene frame, and gives one to start from. */
export const MISPLACEMENTS = {
  /** Moved by 10-25% of its diagonal, turned by up to 30°, tilted by up to 8°, and scaled. One in four turns by a quarter or a half too. */
  misplaced: (mesh: Mesh, random: Random): Mesh => {
    const box = boundsOf(mesh.positions);
    const shift = vec3.scale(direction(random), random.between(0.1, 0.25) * vec3.length(boxSize(box)));
    const turn = random.between(-30, 30) + (random.chance(0.25) ? random.pick([90, 180, 270]) : 0);
    const tilted = mat4.axisRotate(
      mat4.translation(vec3.add(boxCentre(box), shift)),
      direction(random).with(1, 0),
      random.between(0, 8) * DEGREE,
    );
    const scaled = mat4.uniformScale(
      mat4.rotateY(tilted, turn * DEGREE),
      Math.exp(random.between(-0.25, 0.25)),
    );
    return transformMesh(mesh, mat4.translate(scaled, vec3.negate(boxCentre(box))));
  },
  /** At the origin, facing any way, with Y or Z up, at any size from a tenth to a thousand times its own. */
  unplaced: (mesh: Mesh, random: Random): Mesh => {
    const turned = mat4.rotateY(
      mat4.rotationX(random.pick([0, 90]) * DEGREE),
      random.between(0, 360) * DEGREE,
    );
    const scaled = mat4.uniformScale(turned, 10 ** random.between(-1, 3));
    return transformMesh(mesh, mat4.translate(scaled, vec3.negate(boxCentre(boundsOf(mesh.positions)))));
  },
  true: (mesh: Mesh): Mesh => mesh,
};

function direction(random: Random): Vec3 {
  return vec3.normalize([random.normal(), random.normal(), random.normal()]);
}
