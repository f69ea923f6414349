import { bakeTexture } from "../appearance/bake-texture.ts";
import { unwrap } from "../appearance/unwrap.ts";
import { digestOf } from "../flow/digest.ts";
import type { GeneratedShape } from "../flow/pack.ts";
import type { Subject } from "../flow/subject.ts";
import { transformMesh } from "../geometry/mesh.ts";
import { type Mat4, mat4, type Similarity, similarityMatrix } from "../geometry/transform.ts";
import { isScrap } from "../surface/is-scrap.ts";
import { measuredSurface, neighboursOf, type Surface } from "../surface/measured-surface.ts";
import type { Measurements } from "../surface/measurements.ts";
import type { ObjectMesh } from "../surface/object-mesh.ts";
import { roomSubject, roomSurface } from "../surface/room-surface.ts";
import { simplify } from "../surface/simplify.ts";
import { voxelCount } from "../volume/grid.ts";
import type { ShapeField } from "../volume/shape-field.ts";
import { keyOf, type Memo } from "./memo.ts";
import { settingsFor } from "./object-settings.ts";
import type { Run } from "./run.ts";
import type { Scene, SceneObject } from "./scene.ts";
import type { Surveyed } from "./survey-capture.ts";

type Finished = Pick<SceneObject, "mesh" | "madeFrom">;

export interface GeneratedObject {
  /** All that the shape depends on. */
  key: string;
  subject: Subject;
  shape: GeneratedShape;
  /** The shape as a mesh, placed where the pack put it. */
  object: SceneObject;
}

/** How far simplifying may move a surface, in voxels. */
const TOLERANCE_VOXELS = 0.12;
/** Several frames together resolve a little more than one. */
const TEXELS_PER_PIXEL = 1.3;
const SHELL_BUDGETS = 3;
const MIN_SHELL_POINTS = 500;

/** Gives each object its final mesh at its refined pose, and makes the room's shell. */
export async function finishSurfaces(
  run: Run,
  memo: Memo,
  surveyed: Surveyed,
  generated: GeneratedObject[],
  poses: Similarity[],
): Promise<Pick<Scene, "objects" | "shell">> {
  const { settings } = run.options;
  const { triangles } = settings;
  const fields = generated.map(({ shape }, i) => movedField(shape, poses[i]));
  const fieldKeys = new Map(fields.map((field, i) => [field, keyOf(generated[i].key, poses[i])]));
  const objects: SceneObject[] = [];
  for (const [i, { key, subject, object: rough }] of generated.entries()) {
    await run.checkpoint(i / (generated.length + 1));
    const finish = (dependencies: unknown, make: () => Promise<ObjectMesh>): Promise<Finished> =>
      memo.get(keyOf(key, triangles, dependencies), async () => withDigest(key, await make()));
    let object: SceneObject;
    if (settingsFor(settings, subject.id).measuredSurface) {
      // A measured surface is in metres already, so its pose has no scale.
      const sceneFromObject = { ...poses[i], scale: 1 };
      const shape = { field: fields[i], worldFromObject: similarityMatrix(sceneFromObject) };
      // Where two generated shapes overlap, the smaller keeps the space: a guess at a large object is the rougher.
      const smaller = fields.filter((other) => spaceOf(other) < spaceOf(shape.field));
      const neighbours = neighboursOf(subject, shape, smaller);
      const finished = await finish([poses[i], neighbours.map((field) => fieldKeys.get(field))], async () => {
        const measurements = surveyed.measurements();
        const surface = await measuredSurface(subject, shape, measurements, neighbours);
        return dress(surface, subject, measurements, triangles, shape.worldFromObject, shape.field);
      });
      object = {
        ...rough,
        sceneFromObject,
        ...finished,
        ...(poses[i].scale !== 1 && { bakedScale: poses[i].scale }),
      };
    } else {
      const finished = await finish("as generated", () => simplify(rough.mesh, 0, triangles));
      object = { ...rough, sceneFromObject: poses[i], ...finished };
    }
    // What the user masked or picked is wanted, however little of it was measured.
    const isDoubted =
      settingsFor(settings, subject.id).measuredSurface &&
      !surveyed.capture.hasMasks &&
      !run.options.corrections;
    if (object.mesh.indices.length === 0) run.leaveOut(rough.id, "Its frames support no solid shape.");
    else if (isDoubted && isScrap(object.mesh, surveyed.structure.size.scale))
      run.leaveOut(rough.id, "It is small, and under a tenth of its surface was measured.");
    else {
      objects.push(object);
      run.emit({ type: "object", object });
    }
  }

  await run.checkpoint(generated.length / (generated.length + 1));
  if (!settings.measuredSurface || !settings.shell) return { objects };
  const shell = await memo.get(keyOf("shell", triangles), () => shellOf(surveyed, triangles * SHELL_BUDGETS));
  return shell?.indices.length ? { objects, shell } : { objects };
}

async function shellOf(
  { stack, survey, measurements }: Surveyed,
  triangles: number,
): Promise<ObjectMesh | undefined> {
  const background = survey.points.positions.filter((_, i) => survey.points.ids[Math.floor(i / 3)] === 0);
  if (background.length < MIN_SHELL_POINTS * 3) return undefined;
  const room = roomSubject(stack, survey.room, background);
  return dress(await roomSurface(room, measurements()), room, measurements(), triangles, mat4.identity());
}

async function withDigest(key: string, mesh: ObjectMesh): Promise<Finished> {
  const arrays = [mesh.positions, mesh.indices, mesh.texture?.texels ?? mesh.colors] as BufferSource[];
  return { mesh, madeFrom: await digestOf(keyOf(key, await Promise.all(arrays.map(digestOf)))) };
}

/** Simplifies, unwraps and textures a surface, in the mesh's own frame. */
async function dress(
  { mesh, voxel, band, pixel }: Surface,
  subject: Subject,
  measurements: Measurements,
  triangles: number,
  worldFromMesh: Mat4,
  field?: ShapeField,
): Promise<ObjectMesh> {
  const light = await simplify(
    transformMesh(mesh, mat4.inverse(worldFromMesh)),
    voxel * TOLERANCE_VOXELS,
    triangles,
  );
  if (light.indices.length === 0) return light;
  return bakeTexture(unwrap(light, pixel / subject.stack.photos.scale / TEXELS_PER_PIXEL), {
    subject,
    measurements,
    worldFromMesh,
    band,
    field,
  });
}

function movedField({ field, worldFromObject }: GeneratedShape, pose: Similarity): ShapeField {
  const motion = mat4.multiply(similarityMatrix(pose), mat4.inverse(worldFromObject));
  return {
    ...field,
    grid: { ...field.grid, worldFromGrid: mat4.multiply(motion, field.grid.worldFromGrid) },
  };
}

function spaceOf({ grid }: ShapeField): number {
  return mat4.determinant(grid.worldFromGrid) * voxelCount(grid);
}
