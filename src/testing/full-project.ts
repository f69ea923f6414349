import type { FusionTrace } from "../flow/fusion-trace.ts";
import { mat4 } from "../geometry/transform.ts";
import type { LayoutHistory } from "../layout/history.ts";
import type { Scene } from "../pipeline/scene.ts";
import type { Project, ProjectModel } from "../project/project.ts";
import type { Corrections } from "../segmentation/corrections.ts";
import { tinyScene } from "./tiny-scene.ts";

/** The smallest project that has every kind of record. */
export function fullProject(): Project {
  const tiny = tinyScene();
  const [stool, other] = tiny.objects;
  const picture = { width: 1, height: 1, pixels: Uint8Array.of(90, 60, 30, 255) };
  const survey: Scene["survey"] = {
    ...tiny.survey,
    views: tiny.survey.views.map((view) => ({ ...view, thumbnail: picture })),
    summary: {
      frames: 3,
      colorSize: [64, 48],
      poseScale: 1,
      badPoses: ["frame-9"],
      blurred: [],
      warnings: [],
      options: { range: 4, knownLength: [1, 1] },
    },
  };
  const step = { t: 0, sources: ["all frames" as const, 0], passes: 2, kept: [1, 0.5] };
  const shape = {
    origin: [0, 0, 0],
    unit: 1,
    vertexCount: 0,
    indexCount: 0,
    vertices: new Uint8Array(),
    indices: new Uint8Array(),
  };
  const tally = { disagreement: Uint8Array.of(7), dissent: Uint8Array.of(8), rejected: Uint8Array.of(9) };
  const stage: FusionTrace["stages"][number] = {
    live: Uint8Array.of(1),
    placings: [
      { sceneFromCells: mat4.identity(), sights: Uint8Array.of(5), pixelCells: [Uint16Array.of(0)] },
    ],
    steps: [{ ...step, placing: 0, shape, tally }],
    tally,
  };
  const camera = { ...survey.views[0].camera, width: 1, height: 1 };
  const layout: LayoutHistory = {
    method: "gauss-newton",
    terms: ["depth"],
    losses: Float32Array.of(2, NaN),
    phases: [{ step: 0, name: "coarse" }],
    ids: [3],
    poses: Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, -1, 2),
  };
  const generated: Scene = {
    ...tiny,
    survey,
    objects: [
      {
        ...stool,
        coverage: {
          grid: { size: [2, 1, 1], worldFromGrid: mat4.identity() },
          voxels: Uint8Array.of(1, 255),
          frames: Uint32Array.of(1),
          rectangles: Uint16Array.of(0, 0, 8, 8),
          gains: Uint32Array.of(1, 0),
        },
        fusion: [[step], [step]],
        trace: {
          rule: "consensus",
          sceneFromObject: mat4.identity(),
          cells: [1, 1, 1],
          views: [{ source: 0, picture: { frame: 0, camera, pixels: picture.pixels }, alone: shape }],
          stages: [stage, stage],
        },
        gaussians: {
          packed: Float32Array.from({ length: 16 }, (_, i) => i / 16),
          objectFromOwn: mat4.identity(),
        },
        refit: { ...layout, home: stool.sceneFromObject },
        physics: { mass: 4, friction: 0.6, fixed: false },
        madeFrom: "a digest",
        hidden: true,
        moved: true,
        locked: true,
      },
    ],
    deleted: [other],
    rulers: [
      [
        [0, 0, 0],
        [1, 0, 0],
      ],
    ],
    layout,
    settings: { ...tiny.settings, objects: { 3: { seed: 9, pinned: [1], banned: [0] } } },
  };
  const corrections: Corrections = {
    names: { 3: "stool" },
    masks: new Map([["frame-0 0", { width: 64, height: 48, runs: Uint32Array.of(0, (5 << 16) | 3) }]]),
  };
  const { measured: _, ...mesh } = other.mesh;
  const about = { candidates: [], isNamed: true, mesh, origin: [1, 2, 3], captureFromFile: mat4.identity() };
  const splats = new Map([["x", Float64Array.of(5e6 + 0.001)]]);
  const models: ProjectModel[] = [
    {
      ...about,
      name: "stool.glb",
      ids: [3],
      original: { glb: Uint8Array.of(103, 108), nodes: [0] },
      notes: [],
    },
    { ...about, name: "object-300.ply", ids: [300], original: { splats }, notes: ["1 splat was dropped."] },
  ];
  const stretches = { 3: { axes: [0, 0, 0, 1], factors: [1, 1.2, 1] } };
  return {
    runs: [generated, { ...tiny, survey, models, stretches, corrections, unfinished: true }],
    shown: 0,
    corrections,
    given: { models, instanceNames: { 3: "stool" } },
  };
}
