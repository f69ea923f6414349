import {
  BufferTarget,
  MkvOutputFormat,
  Mp4OutputFormat,
  Output,
  VideoSample,
  VideoSampleSource,
} from "mediabunny";
import { nodePlatform } from "../../cli/node-platform.ts";
import { BOXES } from "./test-room.ts";

/** Text and typed arrays, end to end. */
export function packed(...parts: (string | ArrayBufferView)[]): Uint8Array {
  const buffers = parts.map((part) =>
    typeof part === "string" ? Buffer.from(part) : Buffer.from(part.buffer, part.byteOffset, part.byteLength),
  );
  return new Uint8Array(Buffer.concat(buffers));
}

export const u32 = (...values: number[]): Uint32Array => Uint32Array.from(values);
export const u64 = (...values: number[]): BigUint64Array => BigUint64Array.from(values, BigInt);
export const f32 = (...values: number[]): Float32Array => Float32Array.from(values);
export const f64 = (...values: number[]): Float64Array => Float64Array.from(values);

/** An LZ4 block of literals alone. */
export function lz4Literals(bytes: Uint8Array): Uint8Array {
  const more = bytes.length - 15;
  return packed(
    Uint8Array.of(0xf0),
    new Uint8Array(Math.floor(more / 255)).fill(255),
    Uint8Array.of(more % 255),
    bytes,
  );
}

export function lzfseStored(values: ArrayBufferView): Uint8Array {
  return packed("bvx-", u32(values.byteLength), values, "bvx$");
}

/** A picture of one grey a frame: in Matroska as VP9, which every build of Chromium decodes, or in MP4 as HEVC. */
export async function greyVideo(
  greys: number[],
  width: number,
  height: number,
  kind: "mkv" | "mp4",
): Promise<Uint8Array> {
  await nodePlatform.loadVideoCodecs?.();
  const output = new Output({
    format: kind === "mkv" ? new MkvOutputFormat() : new Mp4OutputFormat(),
    target: new BufferTarget(),
  });
  const source = new VideoSampleSource({
    codec: kind === "mkv" ? "vp9" : "hevc",
    bitrate: 2e6,
    keyFrameInterval: 0.3,
  });
  output.addVideoTrack(source, { frameRate: 60 });
  await output.start();
  for (const [i, grey] of greys.entries()) {
    const planes = new Uint8Array(width * height * 1.5)
      .fill(128)
      .fill(Math.round(16 + (grey * 219) / 255), 0, width * height);
    const sample = new VideoSample(planes, {
      format: "I420",
      codedWidth: width,
      codedHeight: height,
      timestamp: i / 60,
      duration: 1 / 60,
    });
    await source.add(sample);
    sample.close();
  }
  await output.finalize();
  return new Uint8Array(output.target.buffer as ArrayBuffer);
}

const QUADS = [
  [0, 2, 3, 1],
  [4, 5, 7, 6],
  [0, 1, 5, 4],
  [2, 6, 7, 3],
  [0, 4, 6, 2],
  [1, 3, 7, 5],
];

/** Eight vertices a box. Replica's has quadrilaterals that carry the box's id; the others have triangles. */
export function boxesPly(boxes: typeof BOXES = BOXES, replica = false): Uint8Array {
  const vertices = boxes.flatMap(({ min, max }) =>
    [0, 1, 2, 3, 4, 5, 6, 7].map((corner) =>
      f32(...[0, 1, 2].map((k) => ((corner >> k) & 1 ? max : min)[k])),
    ),
  );
  const faces = boxes.flatMap(({ id }, i) =>
    QUADS.map((quad) => quad.map((corner) => i * 8 + corner)).flatMap(([a, b, c, d]) =>
      replica
        ? [packed(Uint8Array.of(4), u32(a, b, c, d), Uint16Array.of(id))]
        : [packed(Uint8Array.of(3), u32(a, b, c)), packed(Uint8Array.of(3), u32(a, c, d))],
    ),
  );
  const header = [
    "ply\nformat binary_little_endian 1.0",
    `element vertex ${vertices.length}\nproperty float x\nproperty float y\nproperty float z`,
    `element face ${faces.length}\nproperty list uint8 uint32 vertex_indices`,
    `${replica ? "property uint16 object_id\n" : ""}end_header\n`,
  ];
  return packed(header.join("\n"), ...vertices, ...faces);
}
