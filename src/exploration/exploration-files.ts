import type { Capture } from "../capture/capture.ts";
import { writeNative } from "../capture/write-native.ts";
import { transformPlane } from "../geometry/plane.ts";
import { type Mat4, mat4, toRows, type Vec3, vec3 } from "../geometry/transform.ts";
import { writeSplatPly } from "../io/write-splat-ply.ts";
import { movedGaussians } from "../splat/gaussians.ts";
import type { Exploration, Recording } from "./exploration.ts";

const encodeJson = (value: object): Uint8Array =>
  new TextEncoder().encode(`${JSON.stringify({ version: 1, ...value }, null, 2)}\n`);

/** A world's files are in the world's own frame. A capture's are upright, since viewers take +Y for up. */
function fileFromScene({ recording, sceneFromSource }: Exploration): Mat4 {
  return recording ? mat4.inverse(sceneFromSource) : mat4.identity();
}

export function mapPly(exploration: Exploration): Uint8Array {
  return writeSplatPly(movedGaussians(exploration.gaussians, fileFromScene(exploration)));
}

export function planesJson(exploration: Exploration): Uint8Array {
  const rigid = fileFromScene(exploration);
  const move = (point: Vec3): Vec3 => vec3.transformMat4(point, rigid);
  const { planes, tree } = exploration.graph;
  return encodeJson({
    planes: planes.map(({ samples: _, ...plane }) => ({
      ...plane,
      ...transformPlane(plane, rigid),
      centroid: move(plane.centroid),
      corners: plane.corners.map(move),
      gaps: plane.gaps.map(move),
    })),
    tree: tree.map((edge) => edge.map((index) => planes[index].id)),
  });
}

export function reportJson(exploration: Exploration): Uint8Array {
  const { name, recording, sceneFromSource, adapter, settings, seconds, figures, notes, progress } =
    exploration;
  const rigid = fileFromScene(exploration);
  return encodeJson({
    name,
    sceneFromCapture: toRows(sceneFromSource),
    frame: recording ? "world" : "scene",
    adapter,
    settings,
    seconds,
    figures,
    notes,
    nextScans: exploration.nextScans?.map(({ camera, area, gaps, planes }) => ({
      pose: toRows(camera.worldFromCamera),
      area,
      gaps,
      planes,
    })),
    progress,
    trajectory: exploration.trajectory.map((pose) => toRows(mat4.multiply(rigid, pose))),
  });
}

/** The keyframes as a native capture, in the world's own frame. */
export function writeRecording(
  exploration: Exploration & { recording: Recording },
  writeFile: (path: string, bytes: Uint8Array) => Promise<void>,
): Promise<void> {
  const { keyframes, instanceNames } = exploration.recording;
  const capture: Capture = {
    name: exploration.name,
    format: "Exploration",
    hasMasks: Boolean(keyframes[0]?.ids),
    instanceNames,
    notes: [],
    frames: keyframes.map((image, i) => ({
      name: `keyframe ${i}`,
      worldFromCamera: mat4.multiply(fileFromScene(exploration), image.camera.worldFromCamera),
      load: async () => image,
    })),
  };
  return writeNative(capture, writeFile);
}
