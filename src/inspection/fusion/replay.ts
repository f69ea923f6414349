import type { StepRecord } from "../../flow/fusion-record.ts";
import type { FlowStage, Pack, TensorLayout } from "../../flow/pack.ts";
import type { SamplerStep } from "../../flow/sample.ts";
import { type Source, viewsOf } from "../../flow/subject.ts";
import type { Gpu } from "../../gpu/gpu.ts";
import { generateObject, sourcesOf } from "../../pipeline/generate-object.ts";
import { settingsFor } from "../../pipeline/object-settings.ts";
import type { ObjectViews } from "../../pipeline/scene.ts";
import type { Selected } from "../../pipeline/select-objects.ts";
import type { Settings } from "../../pipeline/settings.ts";
import type { Workbench } from "../../pipeline/workbench.ts";
import type { Grid } from "../../volume/grid.ts";

const MAX_STAGE_BYTES = 1e9;

export interface ReplayProgress {
  /** Of the whole work. */
  fraction: number;
  doing: string;
}

export interface ReplayOptions {
  pack: Pack;
  /** The run's. The object's own are found from them. */
  settings: Settings;
  /** Those that the run chose. Without them it selects again, and another adapter may break a near tie otherwise. */
  views?: Pick<ObjectViews, "anchor" | "helpers">;
  signal?: AbortSignal;
  onProgress?(progress: ReplayProgress): void;
}

/** A step's exact numbers. Each array is of the fused tensor, row after row. */
export interface ReplayedStep extends StepRecord {
  /** Its sources, as places among all of them. */
  views: readonly number[];
  grid: Grid;
  /** A bit a cell, for all the sources. */
  observed: Uint32Array;
  /** View after view. */
  velocities: Float32Array;
  /** The same, where there were several views. */
  votes?: Float32Array;
  fused: Float32Array;
}

export interface ReplayedStage {
  channels: number;
  cellOfRow: Uint32Array;
  /** Each tensor before every step, and after the last. */
  states: Record<string, Float32Array>[];
  /** The name of the tensor that is fused. */
  tensor: string;
  steps: ReplayedStep[];
}

/** All of an object's sampling. With a converted pack it is some hundreds of megabytes. */
export interface Replay {
  sources: Source[];
  /** In each stage. */
  stepCount: number;
  stages: ReplayedStage[];
}

/** Samples an object again from its seed, and keeps every number. */
export async function replayFusion(bench: Workbench, id: number, options: ReplayOptions): Promise<Replay> {
  const { pack, signal, onProgress } = options;
  const settings = settingsFor(options.settings, id);
  const { subject, views } = await selectedAsRun(bench, id, options);
  const { gpu } = subject.stack;
  const replay: Replay = { sources: sourcesOf(views, settings), stepCount: settings.steps, stages: [] };
  const onStep = async (step: SamplerStep, fraction: number, stage: FlowStage<unknown>): Promise<void> => {
    await recordStep(gpu, replay, step, stage);
    signal?.throwIfAborted();
    onProgress?.({ fraction, doing: `Sampling stage ${replay.stages.length}` });
  };
  await gpu.scoped((scope) => generateObject(scope, subject, views, { pack, settings, onStep }));
  return replay;
}

export async function selectedAsRun(bench: Workbench, id: number, options: ReplayOptions): Promise<Selected> {
  const selected = await bench.selected(options.settings, id);
  const { anchor, helpers } = options.views ?? selected.views;
  if ([anchor, ...helpers].some((frame) => viewsOf(selected.subject, frame).length === 0))
    throw new RangeError("A frame that it was generated from no longer shows it. Run it again.");
  return { ...selected, views: { ...selected.views, anchor, helpers } };
}

export function fusedTensor({ tensors }: FlowStage<unknown>): [string, Required<TensorLayout>] {
  return Object.entries(tensors).find(([, { cells }]) => cells) as [string, Required<TensorLayout>];
}

/** Adds a step that the sampler has just taken. */
export async function recordStep(
  gpu: Gpu,
  { sources: all, stepCount, stages }: Replay,
  { step, t, sources, passes, kept, views, observed, ...buffers }: SamplerStep,
  stage: FlowStage<unknown>,
): Promise<void> {
  const [tensor, { rows, channels, cells }] = fusedTensor(stage);
  // A step has the state, the fused velocity, and each view's velocity and votes.
  if (step === 0) requireRoom(rows * channels * 4 * stepCount * (2 + 2 * all.length));
  const floats = async (buffer: GPUBuffer, count: number): Promise<Float32Array> =>
    new Float32Array(await gpu.read(buffer, count * 4));
  const stateIn = async (state: SamplerStep["state"]): Promise<Record<string, Float32Array>> => {
    const read: Record<string, Float32Array> = {};
    for (const [name, layout] of Object.entries(stage.tensors))
      read[name] = await floats(state[name], layout.rows * layout.channels);
    return read;
  };
  if (step === 0) {
    const cellOfRow = new Uint32Array(await gpu.read(cells, rows * 4));
    stages.push({ tensor, channels, cellOfRow, states: [await stateIn(buffers.before)], steps: [] });
  }
  const { states, steps } = stages[stages.length - 1];
  const count = rows * channels;
  const velocities = await floats(buffers.velocities[tensor], count * views.length);
  const isFused = views.length > 1;
  states.push(await stateIn(buffers.state));
  steps.push({
    ...{ t, sources, passes, kept, views, velocities },
    grid: observed.grid,
    observed: new Uint32Array(await gpu.read(observed.bits)),
    votes: isFused ? await floats(buffers.votes, count * views.length) : undefined,
    fused: isFused ? await floats(buffers.fused[tensor], count) : velocities,
  });
}

function requireRoom(bytes: number): void {
  if (bytes <= MAX_STAGE_BYTES) return;
  throw new RangeError(
    `Its velocities could take ${(bytes / 1e9).toFixed(1)} GB, and a replay keeps at most ${MAX_STAGE_BYTES / 1e9} GB a stage. Take fewer steps or helpers.`,
  );
}

/** The views' velocities in a cell, and how the vote on them went. Each list is the cell's rows, one after another. */
export interface CellBallot {
  channels: number;
  views: { view: number; velocities: number[]; votes: number[] }[];
  fused: number[];
}

export function ballotIn(
  { channels, cellOfRow, steps }: ReplayedStage,
  step: number,
  cell: number,
): CellBallot {
  const { views, velocities, votes, fused } = steps[step];
  const rows = [...cellOfRow.keys()].filter((row) => cellOfRow[row] === cell);
  const numbersIn = (values: Float32Array, plane = 0): number[] =>
    rows.flatMap((row) => {
      const first = plane * fused.length + row * channels;
      return [...values.subarray(first, first + channels)];
    });
  return {
    channels,
    fused: numbersIn(fused),
    views: views.map((view, plane) => ({
      view,
      velocities: numbersIn(velocities, plane),
      votes: votes ? numbersIn(votes, plane) : numbersIn(fused).fill(1),
    })),
  };
}
