import { group, least, range } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import divideWgsl from "#shaders/structure/divide-id.wgsl?raw";
import seePastWgsl from "#shaders/structure/see-past.wgsl?raw";
import { freeId, idsIn } from "../../frames/count-pixels.ts";
import type { FrameStack } from "../../frames/frame-stack.ts";
import { boundsOf, boxCentre, boxSize } from "../../geometry/box.ts";
import { DisjointSets } from "../../geometry/disjoint-sets.ts";
import { type Vec3, vec3 } from "../../geometry/transform.ts";
import { Kernel, structPacker } from "../../gpu/kernel.ts";
import { Outline } from "../outline.ts";
import { cellKey, VoxelGraph } from "../voxel-graph.ts";
import type { Instances } from "./instances.ts";
import { idOf, type MaskSample, sampleMasks } from "./sample-masks.ts";

/** Points that hang together from above, so that legs stay under their top. */
interface Part {
  points: { centre: Vec3 }[];
  outline: Outline;
  centre: Vec3;
}

// In metres, in a room.
const COLUMN = 0.05;
/** Two of a part's sides are longer than this. Smaller things with one id are a set, such as tableware. */
const MIN_SIDE = 0.25;
const MIN_GAP = 0.06;
/** Nothing hides more of one object than this. */
const MAX_HIDDEN = 1.5;
const MIN_SAMPLES = 30;

const seePast = new Kernel("structure/see-past", [frameWgsl, seePastWgsl]);
const divide = new Kernel("structure/divide-id", [frameWgsl, divideWgsl]);
const packParts = structPacker(frameWgsl + divideWgsl, "Part");

/**
 * Splits an id that several objects share, as in masks by class. The best seen keeps it. An object whose middle is
 * only hidden stays whole, since frames have to see through the gap. The frames must be upright.
 */
export async function splitSharedIds(
  stack: FrameStack,
  { names, notes }: Instances,
  scale: number,
): Promise<void> {
  const byId = group(await sampleMasks(stack), ({ segment }) => idOf(segment));
  const taken = [...(await idsIn(stack)), ...Object.keys(names).map(Number)];
  for (const [id, samples] of [...byId].sort(([a], [b]) => a - b)) {
    const parts = partsOf(samples, scale);
    if (parts.length < 2) continue;
    const owners = await joinUnlessApart(stack, parts, scale);
    const objects = [...new Set(owners)];
    if (objects.length < 2) continue;
    const ids = [id];
    while (ids.length < objects.length) ids.push(freeId([...taken, ...ids]));
    taken.push(...ids);
    await stack.gpu.scoped(async (scope) => {
      const packed = packParts(
        parts.map(({ centre, outline }, i) => ({
          centre,
          reaches: outline.reaches,
          id: ids[objects.indexOf(owners[i])],
        })),
      );
      const bindings = {
        ...stack.buffers,
        parts: scope.upload(packed),
        params: { id, partCount: parts.length },
      };
      stack.gpu.dispatch(divide, bindings, [...stack.maxSize, stack.cameras.length]);
    });
    if (names[id]) for (const other of ids) names[other] = names[id];
    notes.push(`Separate objects shared id ${id}, and are now ${ids.join(", ")}.`);
  }
}

/** Those that are large enough to be objects, best seen first. */
function partsOf(samples: MaskSample[], scale: number): Part[] {
  const confirmed = samples.filter(
    ({ segment, votes }) => 2 * votes.filter((vote) => idOf(vote) === idOf(segment)).length >= votes.length,
  );
  const cellOf = ({ position: [x, , z] }: MaskSample): number[] =>
    [x, 0, z].map((value) => Math.floor(value / COLUMN / scale));
  const columns = [...group(confirmed, (sample) => cellKey(cellOf(sample))).values()].map((members) => ({
    cell: cellOf(members[0]),
    members,
  }));
  return new VoxelGraph(columns)
    .components(columns)
    .flatMap((part) => {
      const points = part.flatMap(({ members }) => members.map(({ position }) => ({ centre: position })));
      const box = boundsOf(points.flatMap(({ centre }) => [...centre]));
      const isLarge = boxSize(box).filter((side) => side > MIN_SIDE * scale).length >= 2;
      return isLarge && points.length >= MIN_SAMPLES
        ? [{ points, outline: new Outline(points), centre: boxCentre(box) }]
        : [];
    })
    .sort((a, b) => b.points.length - a.points.length);
}

/** For each part, one that stands for its object. */
async function joinUnlessApart(stack: FrameStack, parts: Part[], scale: number): Promise<number[]> {
  const pairs = range(parts.length)
    .flatMap((b) => range(b).map((a) => ({ a, b, gap: parts[a].outline.gapTo(parts[b].outline) / scale })))
    .filter(({ gap }) => gap < MAX_HIDDEN);
  const middles = pairs.flatMap(({ a, b }) => [...middleOfGap(parts[a], parts[b]), 0]);
  const counts = await stack.gpu.scoped(async (scope) => {
    const buffers = {
      points: scope.upload(Float32Array.from(middles)),
      counts: scope.buffer(pairs.length * 4),
    };
    stack.gpu.dispatch(seePast, { ...stack.buffers, ...buffers }, pairs.length);
    return new Uint32Array(await stack.gpu.read(buffers.counts));
  });
  const objects = new DisjointSets(parts.length);
  pairs.forEach(({ a, b, gap }, i) => {
    if (gap <= MIN_GAP || counts[i] < Math.min(2, stack.cameras.length)) objects.join(a, b);
  });
  return parts.map((_, part) => objects.rootOf(part));
}

/** Halfway from each part's point that is nearest to the other's centre: where the surface would go on. */
function middleOfGap(a: Part, b: Part): Vec3 {
  const nearest = (part: Part, to: Part): Vec3 =>
    least(part.points, ({ centre }) => vec3.distanceSq(centre, to.centre))?.centre ?? part.centre;
  return vec3.midpoint(nearest(a, b), nearest(b, a));
}
