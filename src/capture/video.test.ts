import { expect, test } from "vitest";
import { nodePlatform } from "../cli/node-platform.ts";
import { treeOf } from "../testing/capture-files.ts";
import { greyVideo } from "../testing/room-files/binary.ts";
import { openVideo } from "./video.ts";

const GREYS = Array.from({ length: 90 }, (_, i) => 30 + ((i * 23) % 199));
const open = async (path, bytes, platform = nodePlatform) =>
  openVideo(await treeOf({ [path]: bytes }), path, platform, "rgb/%06d.jpg");

test.each(["mp4", "mkv"])("frames of an %s come by index, in any order and all at once", async (kind) => {
  const video = await open(`rgb.${kind}`, await greyVideo(GREYS, 128, 96, kind));
  const indices = [0, 1, 2, 17, 18, 19, 89, 88, 40, 40, 3, 71];
  const pictures = await Promise.all(indices.map(video.frame));
  for (const [i, picture] of pictures.entries()) {
    const [grey] = await nodePlatform.decodeImage(picture, 1, 1);
    expect(Math.abs(grey - GREYS[indices[i]])).toBeLessThan(4);
  }
  expect(await video.count()).toBe(90);
  await expect(video.frame(90)).rejects.toThrow(/ends before frame 90/);
});

test("a codec that cannot be decoded gets the ffmpeg line", async () => {
  const bytes = Buffer.from(await greyVideo([9, 9], 128, 96, "mkv"));
  bytes.write("V_ODD", bytes.indexOf("V_VP9"));
  await expect(open("rgb.mkv", bytes)).rejects.toThrow(
    /codec V_ODD.* run: mkdir rgb && ffmpeg -noautorotate -i rgb\.mkv -fps_mode passthrough -start_number 0 -q:v 2 rgb\/%06d\.jpg$/,
  );
});
