import { expose } from "comlink";
import { writeNative } from "../../capture/write-native.ts";
import type { OnnxRuntime } from "../../flow/onnx.ts";
import type { RgbdImage } from "../../frames/rgbd.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import { Scope } from "../../gpu/scope.ts";
import { packlessRun } from "../../pipeline/align.ts";
import { samplePoints } from "../../pipeline/sample-points.ts";
import type { RunEvent, Survey } from "../../pipeline/scene.ts";
import { type Surveyed, surveyCapture } from "../../pipeline/survey-capture.ts";
import { correctedCapture } from "../../segmentation/corrected-capture.ts";
import type { Corrections } from "../../segmentation/corrections.ts";
import { type Edit, MaskEditor } from "../../segmentation/mask-editor.ts";
import { Segmenter } from "../../segmentation/segmenter.ts";
import type { Click } from "../../segmentation/selection.ts";
import type { Job } from "../engine/engine.worker.ts";
import { openRuntime } from "../engine/open-runtime.ts";
import { openSource } from "../engine/open-source.ts";
import { zipFiles } from "../engine/zip-files.ts";
import { type SegmenterChoice, withSegmenterWeights } from "./segmenter-weights.ts";

export type Picture = Pick<Required<RgbdImage>, "camera" | "color" | "ids">;

/** Set by `open`, which comes first. They last until the page ends the worker. */
let runtime: OnnxRuntime;
let surveyed: Surveyed;
let editor: MaskEditor;

const api = {
  async open({ source, settings }: Job, onEvent: (event: RunEvent) => void): Promise<Survey> {
    runtime = await openRuntime();
    const { gpu } = runtime;
    const capture = await openSource(source, gpu, runtime, onEvent);
    const run = packlessRun({
      gpu,
      capture,
      settings,
      corrections: source.corrections,
      onEvent: (event) => event.type === "progress" && onEvent(event),
    });
    surveyed = await surveyCapture(run, new Scope(gpu));
    const { stack, structure, survey } = surveyed;
    const frameNames = survey.views.map(({ name }) => name);
    editor = new MaskEditor({ stack, shell: structure.shell, size: structure.size }, frameNames, run.names);
    return survey;
  },
  edit: (edit: Edit): Promise<number | undefined> => editor.edit(edit),
  read: (): Promise<Corrections> => editor.read(),
  restore: (corrections: Corrections): Promise<void> => editor.restore(corrections),
  points: (): Promise<Survey["points"]> => samplePoints(surveyed.stack),
  clickOn: (point: Vec3): Promise<Click> => editor.clickOn(point),
  idAt: async (click: Click): Promise<number> => (await editor.pixelAt(click)).id,

  async picture(frame: number): Promise<Picture> {
    const { camera, color, ids } = await surveyed.stack.read(frame);
    return { camera, color, ids };
  },

  /** With no choice, clicks go by geometry again. A model that does not load leaves the last in place. */
  async useSegmenter(
    choice: SegmenterChoice | undefined,
    onProgress: (fraction: number) => void,
  ): Promise<void> {
    const next =
      choice &&
      (await withSegmenterWeights(choice, onProgress, (weights) => Segmenter.load(runtime, weights)));
    await editor.segmenter?.release();
    editor.segmenter = next;
  },

  zipCapture(names: Corrections["names"], onProgress: (fraction: number) => void): Promise<Blob> {
    const { capture, stack, survey } = surveyed;
    const indices = survey.views.map(({ index }) => index);
    const corrected = correctedCapture(capture, {
      stack,
      indices,
      sceneFromCapture: survey.sceneFromCapture,
      names,
    });
    return zipFiles((write) => writeNative(corrected, write, { onProgress }));
  },
};

export type CorrectionApi = typeof api;
expose(api);
