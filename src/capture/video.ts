import type { InputVideoTrack, VideoSample } from "mediabunny";
import { basename, dirname } from "pathe";
import { blaming, CaptureError } from "./capture.ts";
import type { FileTree } from "./file-tree.ts";
import { requireFrameCount, requireImageSize } from "./limits.ts";
import type { CapturePlatform } from "./platform.ts";
import { oneAtATime } from "./schedule.ts";

/** Frames by their place in the order of showing, whatever their times and whatever an edit list hides. */
export interface Video {
  /** For a Matroska file this reads all of it. */
  count(): Promise<number>;
  /** As a JPEG on the stored pixel grid. Ascending order is quickest. */
  frame(index: number): Promise<Uint8Array>;
}

/** No codec stores a frame further than this from its place. */
const MAX_REORDERING = 32;
/** Up to this many frames ahead, decoding on costs less than starting again at a key frame. */
const MAX_RUN_ON = 30;
/** An idle decoder holds several frames, so it is closed. */
const IDLE_MILLISECONDS = 500;

/** `unpacked` is where the reader looks for the frames as pictures, in ffmpeg's notation. */
export async function openVideo(
  files: FileTree,
  path: string,
  platform: CapturePlatform,
  unpacked: string,
): Promise<Video> {
  const blame = <T>(read: () => Promise<T>): Promise<T> =>
    blaming(path, "is a damaged or incomplete video", read);
  const library = await import("mediabunny");
  await platform.loadVideoCodecs?.();
  const { BlobSource, EncodedPacketSink, Input, MATROSKA, MP4, QTFF, VideoSampleSink, WEBM } = library;
  const source = new BlobSource(await files.blob(path));
  const track = await blame(async () => {
    const found = await new Input({ source, formats: [MP4, QTFF, MATROSKA, WEBM] }).getPrimaryVideoTrack();
    if (!found) throw new Error("it has no picture track");
    requireImageSize(path, found.codedWidth, found.codedHeight);
    if (!(await found.canDecode())) throw cannotDecode(path, found, unpacked);
    return found;
  });

  const packets = new EncodedPacketSink(track).packets(undefined, undefined, { metadataOnly: true });
  const times: number[] = [];
  const listUpTo = async (index: number): Promise<void> => {
    while (times.length <= index + MAX_REORDERING) {
      const { value } = await packets.next();
      if (!value) break;
      requireFrameCount(path, times.push(value.timestamp));
    }
    times.sort((a, b) => a - b);
  };

  const sink = new VideoSampleSink(track);
  let run: { samples: AsyncGenerator<VideoSample, void>; next: number } | undefined;
  let idle: ReturnType<typeof setTimeout> | undefined;
  const stop = (): void => {
    run?.samples.return().catch(() => {});
    run = undefined;
  };
  const decode = async (index: number): Promise<VideoSample> => {
    await listUpTo(index);
    if (index >= times.length) throw new Error(`it ends before frame ${index}`);
    if (run && (index < run.next || index > run.next + MAX_RUN_ON)) stop();
    run ??= { samples: sink.samples(times[index]), next: index };
    run.next = index + 1;
    for (;;) {
      const { value } = await run.samples.next();
      // Decoders keep time in microseconds.
      const lead = value ? value.timestamp - times[index] : Infinity;
      if (value && Math.abs(lead) < 1e-5) return value;
      value?.close();
      if (lead > 0) throw new Error(`frame ${index} is lost`);
    }
  };
  const pixels = oneAtATime(async (index: number): Promise<Parameters<CapturePlatform["encodeJpeg"]>> => {
    clearTimeout(idle);
    const sample = await decode(index).catch((error: Error) => {
      stop();
      throw error;
    });
    try {
      const { width, height } = sample.visibleRect;
      requireImageSize(path, width, height);
      const rgba = new Uint8Array(width * height * 4);
      await sample.copyTo(rgba, { format: "RGBA" });
      return [rgba, width, height];
    } finally {
      sample.close();
      idle = setTimeout(stop, IDLE_MILLISECONDS);
    }
  });
  return {
    count: () => blame(() => listUpTo(Infinity).then(() => times.length)),
    frame: (index) => blame(async () => platform.encodeJpeg(...(await pixels(index)))),
  };
}

function cannotDecode(
  path: string,
  { codec, internalCodecId }: InputVideoTrack,
  unpacked: string,
): CaptureError {
  const name = basename(path).replace(/[^\w.]/g, "");
  const input = `-noautorotate${/\.mkv$/i.test(name) ? "" : " -ignore_editlist 1"} -i ${name}`;
  const command = `mkdir ${dirname(unpacked)} && ffmpeg ${input} -fps_mode passthrough -start_number 0 -q:v 2 ${unpacked}`;
  return new CaptureError(
    `${path} is in the codec ${codec ?? internalCodecId}, which cannot be decoded here. In its folder, run: ${command}`,
  );
}
