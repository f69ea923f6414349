import { greatest, rollups, sum } from "d3-array";
import frameWgsl from "#shaders/frames/frame.wgsl?raw";
import sameSurfaceWgsl from "#shaders/frames/same-surface.wgsl?raw";
import voteWgsl from "#shaders/structure/vote-ids.wgsl?raw";
import type { FrameStack } from "../../frames/frame-stack.ts";
import { renumber } from "../../frames/renumber.ts";
import { Kernel } from "../../gpu/kernel.ts";
import { groupMasks, type MaskGroup, sizeOf, verdictOn } from "./group-masks.ts";
import type { Instances } from "./instances.ts";
import { idOf, type MaskSample, sampleMasks } from "./sample-masks.ts";

/** Where two frames both have an id at one point, steady ids are the same this often, averaged over the masks. */
const MIN_AGREEMENT = 0.7;
/** Of all samples. A mask that no other frame confirms has to be larger than this. */
const MIN_LONE_SHARE = 0.002;
const MIN_NAME_SHARE = 0.8;

const vote = new Kernel("structure/vote-ids", [frameWgsl, sameSurfaceWgsl, voteWgsl]);

/**
 * Gives an object one id in all frames. Steady ids stay as they are, unless a tracker lost an object and gave it a
 * second. Ids that mean nothing from one frame to the next are replaced; the result tells whether they were.
 */
export async function matchIds(stack: FrameStack, instances: Instances): Promise<boolean> {
  const samples = await sampleMasks(stack);
  const isSteady = agreementOf(samples) >= MIN_AGREEMENT;
  await (isSteady ? joinTracks : matchSegments)(stack, samples, instances);
  return !isSteady;
}

/** Each mask counts by the root of its size, so that neither a floor nor a crowd of specks decides. */
function agreementOf(samples: readonly MaskSample[]): number {
  const tallies = new Map<number, { same: number; all: number }>();
  for (const { segment, votes } of samples) {
    const tally = tallies.get(segment) ?? { same: 0, all: 0 };
    tallies.set(segment, tally);
    for (const other of votes) {
      tally.all += Number(idOf(other) > 0);
      tally.same += Number(idOf(other) === idOf(segment));
    }
  }
  const voted = [...tallies.values()].filter(({ all }) => all > 0);
  const weights = sum(voted, ({ all }) => Math.sqrt(all));
  return weights ? sum(voted, ({ same, all }) => same / Math.sqrt(all)) / weights : 1;
}

async function joinTracks(
  stack: FrameStack,
  samples: MaskSample[],
  { names, notes }: Instances,
): Promise<void> {
  const newIds = new Map<number, number>();
  for (const [id, { members }] of groupMasks(samples, idOf)) {
    const [kept = id] = greatest(members, ([, count]) => count) ?? [];
    if (kept === id) continue;
    newIds.set(id, kept);
    notes.push(`Id ${id} is object ${kept} in other frames, so the two were joined.`);
    delete names[id];
  }
  if (newIds.size > 0) await renumber(stack, (id) => newIds.get(id) ?? id);
}

async function matchSegments(stack: FrameStack, samples: MaskSample[], instances: Instances): Promise<void> {
  const groups = groupMasks(samples, (segment) => segment);
  const verdicts = new Map([...new Set(groups.values())].map((group) => [group, verdictOn(group, groups)]));
  const objects = [...verdicts.keys()]
    .filter((group) => verdicts.get(group) === group)
    .filter((group) => group.frames.size > 1 || sizeOf(group) > MIN_LONE_SHARE * samples.length)
    .sort((a, b) => sizeOf(b) - sizeOf(a));
  const newIds = new Map<MaskGroup | undefined, number>(objects.map((group, i) => [group, i + 1]));
  for (const frame of stack.cameras.keys()) {
    const newIdOf = (id: number): number => {
      const group = groups.get(frame * 2 ** 16 + id);
      return (group && newIds.get(verdicts.get(group))) ?? 0;
    };
    await renumber(stack, newIdOf, frame);
  }
  // One frame may lack a mask, or have two objects in one.
  await stack.rewritePixels(vote);

  const { names, notes } = instances;
  const nameOf = (group: MaskGroup): string => {
    const counts = rollups(
      group.members,
      (some) => sum(some, ([, count]) => count),
      ([segment]) => names[idOf(segment)] ?? "",
    );
    return counts.find(([, count]) => count > MIN_NAME_SHARE * sizeOf(group))?.[0] ?? "";
  };
  instances.names = Object.fromEntries(
    objects.map((group, i) => [i + 1, nameOf(group)]).filter(([, name]) => name),
  );
  notes.push("The masks' ids change from frame to frame, so they were matched in 3D and numbered anew.");
}
