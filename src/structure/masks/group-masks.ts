import { greatest, sum } from "d3-array";
import { frameOf, idOf, type MaskSample, type Segment } from "./sample-masks.ts";

/** Masks that show one object. */
export interface MaskGroup {
  /** Its members, each with its number of samples. */
  members: Map<number, number>;
  frames: Set<number>;
  /** For each segment of other frames, how many of the group's samples lie on it. */
  votes: Map<Segment, number>;
}

/** Two masks are of one object if each has this share of its points on the other, of those that the other's frame sees. */
const MIN_OVERLAP = 0.5;
/** An object is one mask in a frame, so two groups that meet in more than this share of frames are two objects. */
const MAX_SHARED_FRAMES = 0.2;

export const sizeOf = ({ members }: MaskGroup): number => sum(members.values());

/**
 * Joins masks that cover the same points, best overlap first. `memberOf` says what is never taken apart: a segment,
 * or all segments of one id. Gives each member's group.
 */
export function groupMasks(
  samples: readonly MaskSample[],
  memberOf: (segment: Segment) => number,
): Map<number, MaskGroup> {
  const groups = new Map<number, MaskGroup>();
  for (const { segment, votes } of samples) {
    const member = memberOf(segment);
    const group: MaskGroup = groups.get(member) ?? {
      members: new Map(),
      frames: new Set(),
      votes: new Map(),
    };
    groups.set(member, group);
    add(group.members, member, 1);
    group.frames.add(frameOf(segment));
    for (const vote of votes) add(group.votes, vote, 1);
  }

  const overlaps = new Map(
    [...groups].map(([member, group]) => [member, overlapsOf(group, groups, memberOf)]),
  );
  const links = [...overlaps]
    .flatMap(([a, others]) =>
      [...others].map(([b, share]) => ({ a, b, share: Math.min(share, overlaps.get(b)?.get(a) ?? 0) })),
    )
    .filter(({ a, b, share }) => a < b && share > MIN_OVERLAP)
    .sort((first, second) => second.share - first.share);
  for (const { a, b } of links) {
    const [small, large] = [a, b]
      .flatMap((member) => groups.get(member) ?? [])
      .sort((x, y) => x.frames.size - y.frames.size);
    if (small === large) continue;
    const shared = [...small.frames].filter((frame) => large.frames.has(frame)).length;
    if (shared <= MAX_SHARED_FRAMES * small.frames.size) absorb(large, small, groups);
  }
  return groups;
}

/** The group, or the background, that other frames mostly have where this one is. Itself, if no other frame sees it. */
export function verdictOn(group: MaskGroup, groups: ReadonlyMap<Segment, MaskGroup>): MaskGroup | undefined {
  // A segmenter misses an object in many frames, but seldom invents the same one in several.
  const weightOf = (other?: MaskGroup): number => (other === group ? 3 : 1);
  const tally = new Map<MaskGroup | undefined, number>([[group, 0.5]]);
  for (const [segment, count] of group.votes)
    add(tally, groups.get(segment), count * weightOf(groups.get(segment)));
  return greatest(tally, ([, count]) => count)?.[0];
}

/** For each other member, the share of this one's votes in that member's frames that it gets. */
function overlapsOf(
  group: MaskGroup,
  groups: ReadonlyMap<number, MaskGroup>,
  memberOf: (segment: Segment) => number,
): Map<number, number> {
  const [byFrame, byMember] = [new Map<number, number>(), new Map<number, number>()];
  for (const [segment, count] of group.votes) {
    add(byFrame, frameOf(segment), count);
    if (idOf(segment)) add(byMember, memberOf(segment), count);
  }
  return new Map(
    [...byMember].map(([member, count]) => {
      const possible = sum(groups.get(member)?.frames ?? [], (frame) => byFrame.get(frame));
      // The 1 makes a few votes count for less than many.
      return [member, count / (Math.max(possible, count) + 1)];
    }),
  );
}

function absorb(into: MaskGroup, group: MaskGroup, groups: Map<number, MaskGroup>): void {
  for (const [member, count] of group.members) {
    into.members.set(member, count);
    groups.set(member, into);
  }
  for (const frame of group.frames) into.frames.add(frame);
  for (const [segment, count] of group.votes) add(into.votes, segment, count);
}

function add<Key>(counts: Map<Key, number>, key: Key, count: number): void {
  counts.set(key, (counts.get(key) ?? 0) + count);
}
