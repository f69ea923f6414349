import { z } from "zod";
import { quat, type Similarity, vec3 } from "../geometry/transform.ts";
import type { LayoutStep } from "./placement.ts";

/** A rotation, a translation and a scale. */
const POSE_FLOATS = 8;

/** A layout, step by step. Step 0 is the start. */
export const layoutHistorySchema = z
  .object({
    method: z.string(),
    /** The names of the loss's terms. */
    terms: z.array(z.string()).min(1),
    /** A row a step, and a column a term. */
    losses: z.instanceof(Float32Array),
    /** The first step of each phase of a search. */
    phases: z.array(z.object({ step: z.int().nonnegative(), name: z.string() })),
    /** The objects that moved at any step. The others have no poses here. */
    ids: z.array(z.int()),
    /** A row a step, and in it the pose of each of `ids`. */
    poses: z.instanceof(Float32Array),
    /** Of a snap-back: where the object stood before it was displaced. */
    home: z
      .object({
        rotation: z.array(z.number()).length(4),
        scale: z.number(),
        translation: z.array(z.number()).length(3),
      })
      .optional(),
  })
  .refine(
    ({ terms, losses, ids, poses }) =>
      losses.length > 0 &&
      losses.length % terms.length === 0 &&
      poses.length === (losses.length / terms.length) * ids.length * POSE_FLOATS,
    "The layout's arrays do not match.",
  );

export type LayoutHistory = z.infer<typeof layoutHistorySchema>;

/** A step, as a run's events tell it. */
export interface NamedStep extends Pick<LayoutStep, "iteration" | "loss" | "terms" | "phase"> {
  poses: { id: number; sceneFromObject: Similarity }[];
}

const floatsOf = ({ rotation, translation, scale }: Similarity): number[] => [
  ...rotation,
  ...translation,
  scale,
];

/** Every step lists the same objects in the same order. With no steps there is no history. */
export function historyOf(method: string, steps: readonly NamedStep[]): LayoutHistory | undefined {
  if (steps.length === 0) return undefined;
  const terms = Object.keys(steps[0].terms);
  const tracks = steps[0].poses
    .map(({ id }, i) => ({ id, track: steps.map(({ poses }) => floatsOf(poses[i].sceneFromObject)) }))
    .filter(({ track }) => track.some((pose) => pose.some((value, k) => value !== track[0][k])));
  return {
    method,
    terms,
    losses: Float32Array.from(steps.flatMap((step) => terms.map((name) => step.terms[name]))),
    phases: steps.flatMap(({ phase: name }, step) =>
      name && name !== steps[step - 1]?.phase ? { step, name } : [],
    ),
    ids: tracks.map(({ id }) => id),
    poses: Float32Array.from(steps.flatMap((_, step) => tracks.flatMap(({ track }) => track[step]))),
  };
}

export const lastStepOf = ({ losses, terms }: LayoutHistory): number => losses.length / terms.length - 1;

/** One term's loss at every step. */
export function curveOf({ losses, terms }: LayoutHistory, term: string): number[] {
  return [...losses].filter((_, i) => terms[i % terms.length] === term);
}

/** Between two steps it is a blend of them. Undefined for an object that never moved. */
export function poseAt(history: LayoutHistory, id: number, step: number): Similarity | undefined {
  const { ids, poses } = history;
  if (!ids.includes(id)) return undefined;
  const [from, to] = [Math.floor(step), Math.ceil(step)].map((whole) => {
    const first = (Math.min(whole, lastStepOf(history)) * ids.length + ids.indexOf(id)) * POSE_FLOATS;
    return [...poses.subarray(first, first + POSE_FLOATS)];
  });
  const share = step % 1;
  return {
    rotation: quat.slerp(from.slice(0, 4), to.slice(0, 4), share),
    translation: vec3.lerp(from.slice(4, 7), to.slice(4, 7), share),
    scale: from[7] + share * (to[7] - from[7]),
  };
}

/** The same motions for the finished objects, whose meshes may have taken up their last scale. */
export function endingAt(history: LayoutHistory, objects: NamedStep["poses"]): LayoutHistory {
  const factors = history.ids.map((id) => {
    const { scale } = poseAt(history, id, lastStepOf(history)) as Similarity;
    return (objects.find((object) => object.id === id)?.sceneFromObject.scale ?? scale) / scale;
  });
  const poses = history.poses.map((value, i) =>
    (i + 1) % POSE_FLOATS === 0 ? value * factors[Math.floor(i / POSE_FLOATS) % factors.length] : value,
  );
  return { ...history, poses };
}
