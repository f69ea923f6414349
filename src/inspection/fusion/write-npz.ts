import { BlobWriter, ZipWriter } from "@zip.js/zip.js";
import { range } from "d3-array";
import { dump } from "npyjs";
import { toRows } from "../../geometry/transform.ts";
import { ZIP_OPTIONS } from "../../io/zip-options.ts";
import { voxelAt } from "../../volume/grid.ts";
import { occupancyWords } from "../../volume/occupancy.ts";
import type { Replay, ReplayedStage } from "./replay.ts";

/** The contents of an NPY file, in pieces. */
type Npy = BlobPart[];

/** A replay as `numpy.load` reads it. `docs/fusion.md` describes the arrays. */
export async function writeNpz({ sources, stages }: Replay): Promise<Blob> {
  const frames = Int32Array.from(sources, (source) => (source === "all frames" ? -1 : source));
  const zip = new ZipWriter(new BlobWriter("application/zip"), { ...ZIP_OPTIONS, level: 1 });
  const add = (name: string, npy: Npy): Promise<unknown> => zip.add(`${name}.npy`, new Blob(npy).stream());
  await add("frames", [dump(frames, [frames.length])]);
  for (const [i, stage] of stages.entries()) {
    for (const [name, npy] of Object.entries(arraysOf(stage, sources.length)))
      await add(`stage${i + 1}_${name}`, npy);
  }
  return zip.close();
}

function arraysOf(stage: ReplayedStage, sources: number): Record<string, Npy> {
  const { tensor, channels, cellOfRow, states, steps } = stage;
  const [rows, count] = [cellOfRow.length, cellOfRow.length * channels];
  const [{ grid }] = steps;
  const filled = (value: number): Float32Array => new Float32Array(count).fill(value);
  const [absent, zeros, ones] = [filled(Number.NaN), filled(0), filled(1)];
  /** A step's numbers have a plane for each view that it evaluated, and the file's for every view. */
  const byView = (pick: (step: (typeof steps)[number]) => Float32Array, otherwise: Float32Array): Npy =>
    floats(
      [steps.length, sources, rows, channels],
      steps.flatMap((step) =>
        range(sources).map((view) => {
          const plane = step.views.indexOf(view);
          return plane < 0 ? otherwise : pick(step).subarray(plane * count, (plane + 1) * count);
        }),
      ),
    );
  const observed = new Uint8Array(steps.length * sources * rows);
  for (const [i, { observed: bits }] of steps.entries()) {
    for (const view of range(sources)) {
      const words = bits.subarray(view * occupancyWords(grid));
      observed.set(
        cellOfRow.map((cell) => (words[cell >> 5] >>> (cell & 31)) & 1),
        (i * sources + view) * rows,
      );
    }
  }
  const cells = Int32Array.from([...cellOfRow].flatMap((cell) => voxelAt(grid.size, cell)));
  const arrays: Record<string, Npy> = {
    t: floats([states.length], [Float32Array.of(...steps.map(({ t }) => t), 1)]),
    latents: floats(
      [states.length, rows, channels],
      states.map((state) => state[tensor]),
    ),
    velocities: byView(({ velocities }) => velocities, absent),
    votes: byView(({ votes }) => votes ?? ones, zeros),
    observed: [dump(observed, [steps.length, sources, rows])],
    cells: [dump(cells, [rows, 3])],
    scene_from_cells: floats(
      [steps.length, 4, 4],
      steps.map(({ grid }) => Float32Array.from(toRows(grid.worldFromGrid).flat())),
    ),
  };
  for (const [name, { length }] of Object.entries(states[0]).filter(([name]) => name !== tensor))
    arrays[name] = floats(
      [states.length, length],
      states.map((state) => state[name]),
    );
  return arrays;
}

/** The pieces are not joined, since together they can be hundreds of megabytes. */
function floats(shape: number[], pieces: Float32Array[]): Npy {
  return [dump(new Float32Array(), shape), ...pieces] as Npy;
}
