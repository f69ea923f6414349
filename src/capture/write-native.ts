import { encode } from "fast-png";
import type { RgbdImage } from "../frames/rgbd.ts";
import { toRows } from "../geometry/transform.ts";
import { joinChunks } from "../io/chunks.ts";
import { plyChunks } from "../io/ply.ts";
import { writeGlbObjects } from "../io/write-glb-objects.ts";
import type { Capture, CaptureFrame, Channel, Distortion, StoredFrame } from "./capture.ts";
import { flipCameraAxes } from "./formats/poses.ts";
import { mapAhead } from "./map-ahead.ts";

const [TRUTH, POINTS] = ["truth.glb", "sparse_pc.ply"];
/** All that `writeNative` may put at the top of its folder. */
export const NATIVE_NAMES = ["transforms.json", "images", "depth", "instances", "masks", TRUTH, POINTS];
/** 65535 would read back as "no surface". */
const MAX_MILLIMETRES = 65534;

interface WriteOptions {
  signal?: AbortSignal;
  onProgress?(fraction: number): void;
  /** To a grey PNG with the values' own number of bits. A platform may have a faster one. */
  encodeChannel?(channel: Channel): Uint8Array | Promise<Uint8Array>;
}

/** Writes the capture as `transforms.json` and images, a frame at a time, in its own world frame. */
export async function writeNative(
  capture: Capture,
  writeFile: (path: string, bytes: Uint8Array) => Promise<void>,
  { signal, onProgress, encodeChannel = greyPng }: WriteOptions = {},
): Promise<void> {
  const entries: { lens: object; paths: object }[] = [];
  const encoded = async (frame: CaptureFrame): Promise<[StoredFrame, (Uint8Array | undefined)[]]> => {
    const stored = await (frame.stored?.() ?? store(await frame.load(Infinity)));
    const { depth, ids, keep } = stored;
    const channels = [
      depth && { ...depth, values: millimetres(depth.values) },
      ids,
      keep && { ...keep, values: blackOrWhite(keep.values) },
    ];
    return [stored, await Promise.all(channels.map((channel) => channel && encodeChannel(channel)))];
  };
  for await (const [frame, [stored, [depth, ids, keep]]] of mapAhead(capture.frames, encoded)) {
    const { lens, distortion, color } = stored;
    signal?.throwIfAborted();
    const write = async (folder: string, bytes: Uint8Array, extension = "png"): Promise<string> => {
      const path = `${folder}/${String(entries.length).padStart(6, "0")}.${extension}`;
      await writeFile(path, bytes);
      return path;
    };
    entries.push({
      lens: {
        w: lens.width,
        h: lens.height,
        fl_x: lens.fx,
        fl_y: lens.fy,
        cx: lens.cx,
        cy: lens.cy,
        ...(distortion && distortionFields(distortion)),
      },
      paths: {
        file_path: await write("images", color.bytes, color.extension),
        depth_file_path: depth && (await write("depth", depth)),
        instance_file_path: ids && (await write("instances", ids)),
        mask_path: keep && (await write("masks", keep)),
        transform_matrix: toRows(flipCameraAxes(frame.worldFromCamera)),
      },
    });
    onProgress?.(entries.length / capture.frames.length);
  }
  const [truth, points] = [await capture.truth?.(), await capture.sparsePoints?.()];
  if (truth?.size) await writeFile(TRUTH, await writeGlbObjects(truth));
  if (points?.length) {
    const columns = ["x", "y", "z"].map((axis, k) => [axis, points.filter((_, i) => i % 3 === k)] as const);
    await writeFile(POINTS, joinChunks(plyChunks([new Map(columns)])));
  }
  const oneLens = new Set(entries.map(({ lens }) => JSON.stringify(lens))).size === 1;
  const manifest = {
    camera_model: "OPENCV",
    ...(capture.reading &&
      capture.reading.metric === Boolean(capture.lacksDepth) && { is_metric: capture.reading.metric }),
    depth_estimated_by: capture.depthEstimatedBy,
    ...(points?.length && { ply_file_path: POINTS }),
    ...(oneLens && entries[0].lens),
    ...(capture.hasMasks && { instance_names: capture.instanceNames }),
    ...(capture.masksAreFinal && { instances_final: true }),
    frames: entries.map(({ lens, paths }) => (oneLens ? paths : { ...paths, ...lens })),
  };
  await writeFile("transforms.json", new TextEncoder().encode(`${JSON.stringify(manifest, null, 2)}\n`));
}

function distortionFields({ model, ...terms }: Distortion): object {
  return { camera_model: model, ...Object.fromEntries(Object.entries(terms).filter(([, value]) => value)) };
}

function store({ camera, color, depth, ids }: RgbdImage): StoredFrame {
  const { width, height } = camera;
  const data = color.filter((_, i) => i % 4 < 3);
  return {
    lens: camera,
    color: { bytes: encode({ width, height, data, channels: 3 }), extension: "png" },
    depth: { width, height, values: depth },
    ids: ids && { width, height, values: ids },
  };
}

function millimetres(metres: Float32Array): Uint16Array {
  const values = new Uint16Array(metres.length);
  for (let i = 0; i < values.length; i++) {
    const rounded = Math.round(metres[i] * 1000);
    if (rounded <= MAX_MILLIMETRES) values[i] = rounded;
  }
  return values;
}

function blackOrWhite(values: Channel["values"]): Uint8Array {
  return new Uint8Array(values.length).map((_, i) => (values[i] ? 255 : 0));
}

function greyPng({ width, height, values }: Channel): Uint8Array {
  return encode({ width, height, data: values, channels: 1, depth: values instanceof Uint16Array ? 16 : 8 });
}
