import { join } from "pathe";
import { z } from "zod";
import { blaming, CaptureError } from "../capture.ts";
import { unpackLzfse } from "../codecs/lzfse.ts";
import { requireFrameCount } from "../limits.ts";
import { poseNumber, readJson } from "../read-text.ts";
import type { Format, ListedFrame } from "./format.ts";
import { fromMatrix, fromOpenCv } from "./lenses.ts";
import { flipCameraAxes, fromQuaternion } from "./poses.ts";
import { rawChannel } from "./raw-channel.ts";

/** Its depth maps have at most 640x480 pixels today. */
const MAX_MAP_BYTES = 2 ** 23;

const side = z.int().positive();
const metadataSchema = z.object({
  w: side,
  h: side,
  K: z.array(z.number()).length(9),
  poses: z.array(z.array(poseNumber).length(7)),
  perFrameIntrinsicCoeffs: z.array(z.tuple([z.number(), z.number(), z.number(), z.number()])).optional(),
});

/** Record3D's `.r3d`, which is a zip of `metadata` and `rgbd/`. */
export const record3d: Format = {
  name: "Record3D",
  poses: "c2w-opengl",
  roots: (files) =>
    [...files.parentsOf(/^rgbd$/i, /^\d+\.depth$/i), ...files.parentsOf(/^depth$/i, /^\d+\.exr$/i)].filter(
      (root) => files.find(root, "metadata"),
    ),

  async read(files, root) {
    if (!files.list(join(root, "rgbd")).length) {
      throw new CaptureError(
        `${files.name} has its depth as EXR. In Record3D, export "Shareable/Internal format (.r3d)".`,
      );
    }
    const source = files.resolve(root, "metadata");
    const { w, h, K, poses, perFrameIntrinsicCoeffs: lenses } = await readJson(files, source, metadataSchema);
    requireFrameCount(source, poses.length);
    const grid = { width: w, height: h };
    /** Older files do not give the maps' size, but it has the pictures' shape. */
    const map = (
      path: string | undefined,
      type: typeof Uint8Array | typeof Float32Array,
    ): ListedFrame["depth"] =>
      path && {
        place: path,
        read: () =>
          blaming(path, "is damaged", async () => {
            const bytes = unpackLzfse(await files.bytes(path), MAX_MAP_BYTES);
            const shrink = Math.sqrt(bytes.length / type.BYTES_PER_ELEMENT / (w * h));
            return rawChannel(bytes, type, Math.round(w * shrink) || 1, Math.round(h * shrink) || 1);
          }),
      };
    const frames = poses.map(
      (pose, i): ListedFrame => ({
        color: join(root, `rgbd/${i}.jpg`),
        depth: map(files.find(root, `rgbd/${i}.depth`), Float32Array) ?? join(root, `rgbd/${i}.depth`),
        depthUnitsPerMetre: 1,
        confidence: map(files.find(root, `rgbd/${i}.conf`), Uint8Array),
        lens: lenses?.[i] ? fromOpenCv(lenses[i], source, grid) : fromMatrix(K, source, grid),
        worldFromCamera: flipCameraAxes(fromQuaternion(pose.slice(0, 4), pose.slice(4))),
        poseSource: `${source}, poses[${i}]`,
      }),
    );
    return { frames, notes: [], up: [0, 1, 0] };
  },
};
