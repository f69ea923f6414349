import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { range } from "d3-array";
import { decodeWithSharp } from "../src/cli/decode-with-sharp.ts";
import { boundsOf, boxCentre, boxSize } from "../src/geometry/box.ts";
import { lookAt } from "../src/geometry/camera.ts";
import { mergeMeshes } from "../src/geometry/mesh.ts";
import { Random } from "../src/geometry/random.ts";
import type { Mat4 } from "../src/geometry/transform.ts";
import type { Scope } from "../src/gpu/scope.ts";
import { meshesOf, topNodes, withDescendants } from "../src/io/gltf-meshes.ts";
import { readGlb } from "../src/io/read-gltf.ts";
import { crowdedRoom } from "./crowded-room.ts";
import { type Furnishing, filmRoom, type KnownRoom, openRoom } from "./room.ts";

const FRAMES = 40;

/** A folder, a number or a world's GLB, as `objects.ts` describes them. `seed` chooses the walk through the last two. */
export async function openAnyRoom(scope: Scope, path: string, seed: number): Promise<KnownRoom> {
  const isNumber = /^\d+$/.test(path);
  if (!isNumber && !path.endsWith(".glb")) return openRoom(path);
  const furnishing = isNumber ? crowdedRoom(Number(path)) : await readWorld(path);
  return filmRoom(scope, furnishing, walkRound(furnishing, new Random(seed)), seed);
}

async function readWorld(path: string): Promise<Furnishing> {
  const world: Furnishing = { name: basename(path), shell: [], objects: [] };
  for (const node of withDescendants(topNodes(await readGlb(await readFile(path))))) {
    const meshes = await meshesOf([node], decodeWithSharp);
    const name = node.getName().match(/^object\.(.*)/)?.[1];
    if (name) world.objects.push({ name, mesh: mergeMeshes(meshes) });
    else world.shell.push(...meshes);
  }
  return world;
}

/** One lap, halfway to the walls, glancing from the middle of the room to the wall ahead. */
function walkRound({ shell }: Furnishing, random: Random): Mat4[] {
  const bounds = boundsOf(mergeMeshes(shell).positions);
  const [[x, , z], [width, , depth]] = [boxCentre(bounds), boxSize(bounds)];
  const at = (angle: number, share: number, height: number): number[] => [
    x + share * width * Math.sin(angle),
    height,
    z + share * depth * Math.cos(angle),
  ];
  const start = random.between(0, 2 * Math.PI);
  return range(FRAMES).map((i) => {
    const angle = start + (2 * Math.PI * i) / FRAMES;
    const target =
      i % 2
        ? at(angle + 2, 0.05, 0.55)
        : at(angle + random.pick([-1, 1]) * random.between(0.7, 1.3), 0.45, 0.8);
    return lookAt(at(angle, 0.29, random.between(1.25, 1.7)), target);
  });
}
