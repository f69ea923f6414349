import { basename } from "pathe";
import {
  type Authority,
  blaming,
  type Capture,
  type CaptureFrame,
  type Rereading,
  type StoredFrame,
} from "./capture.ts";
import type { CaptureOptions } from "./capture-options.ts";
import type { DecodeImage } from "./decode-image.ts";
import { type FileTree, withoutArchive } from "./file-tree.ts";
import { findCapture } from "./find-capture.ts";
import { type Listing, placeOf } from "./formats/format.ts";
import { findLens } from "./formats/lenses.ts";
import { rereadPose } from "./formats/poses.ts";
import { cutTruth } from "./labels/cut-truth.ts";
import { findLabels } from "./labels/find-labels.ts";
import { idRenderer, type RenderIds } from "./labels/render-ids.ts";
import { requireFrameCount } from "./limits.ts";
import { withMasks } from "./pair-masks.ts";
import type { CapturePlatform } from "./platform.ts";
import { readStoredFrame, type UsableFrame } from "./read-stored-frame.ts";
import { resampleColor, resampleFrame } from "./resample-frame.ts";
import { completeFrames, withLenses } from "./usable-frames.ts";

/** Finds the capture among the files and reads its poses. Images are decoded when a frame is loaded. */
export async function openCapture(
  files: FileTree,
  platform: CapturePlatform,
  options: CaptureOptions = {},
): Promise<Capture> {
  const [root, format] = findCapture(files, options.folder);
  const own = await format.read(files, root, platform);
  requireFrameCount(files.name, own.frames.length);
  const listing = { ...format, ...(options.masks ? withUsersMasks(own, options.masks) : own) };
  const { notes, labels } = listing;
  const spare = listing.frames.some(({ lens }) => !lens) ? await findLens(files, root) : undefined;
  const listed = listing.frames.map((frame) => ({ ...frame, lens: frame.lens ?? spare }));
  const usable = await withLenses(files, completeFrames(files, listed, notes), options.intrinsics, notes);

  const masked = usable.filter((frame) => frame.ids).length;
  if (masked && masked < usable.length) {
    notes.push(
      `Only ${masked} of ${usable.length} frames have instance masks; the rest count as background.`,
    );
  }
  const renderIds = labels && !masked ? idRenderer(labels, platform) : undefined;
  if (renderIds) notes.push(`The instance masks are rendered from ${labels?.path}.`);
  const common = {
    name: root === "." ? files.name : withoutArchive(basename(root)),
    format: listing.name,
    hasMasks: Boolean(masked || renderIds),
    masksAreFinal: listing.masksAreFinal,
    instanceNames: (await labels?.names()) ?? listing.instanceNames ?? {},
    up: listing.up,
    lacksDepth: !usable[0].depth,
    depthEstimatedBy: listing.depthEstimatedBy,
    sparsePoints: listing.sparsePoints,
  };
  const authority = (given: unknown, what: "poses" | "depthUnits"): Authority =>
    given ? "user" : listing.loose?.includes(what) ? "assumed" : "format";

  const read = (rereading: Rereading): Capture => {
    const { poses = listing.poses, depthUnitsPerMetre, depthIsRayLength = false } = rereading;
    const frames = usable.map((frame) => {
      const reread = {
        ...frame,
        worldFromCamera: rereadPose(frame.worldFromCamera, listing.poses, poses),
        depthUnitsPerMetre: depthUnitsPerMetre ?? frame.depthUnitsPerMetre,
        depthIsRayLength,
        sparsePoints: frame.sparsePoints ?? listing.sparsePoints,
      };
      return captureFrame(files, root, reread, platform.decodeImage, renderIds);
    });
    return {
      ...common,
      frames,
      notes: [...notes],
      truth: labels ? () => cutTruth(labels, frames) : listing.truth,
      reading: {
        poses,
        posesFrom: authority(options.poses, "poses"),
        depthUnitsPerMetre: depthUnitsPerMetre ?? usable[0].depthUnitsPerMetre,
        depthUnitsFrom: authority(options.depthUnitsPerMetre, "depthUnits"),
        depthIsRayLength,
        metric: !listing.loose?.includes("metric"),
        reread: (more) => read({ ...rereading, ...more }),
      },
    };
  };
  return read(options);
}

/** The user's ids take the place of the capture's, whose names and truth then mean nothing. */
function withUsersMasks(listing: Listing, masks: FileTree): Listing {
  const [labels] = masks.foldersWith(/\.ply$/i).flatMap((folder) => findLabels(masks, folder) ?? []);
  const frames = labels
    ? listing.frames.map((frame) => ({ ...frame, ids: undefined }))
    : withMasks(listing.frames, masks, listing.notes);
  return { ...listing, frames, labels, instanceNames: {}, masksAreFinal: false, truth: undefined };
}

function captureFrame(
  files: FileTree,
  root: string,
  frame: UsableFrame,
  decodeImage: DecodeImage,
  renderIds?: RenderIds,
): CaptureFrame {
  const { worldFromCamera, sparsePoints, relativeDepth } = frame;
  const place = placeOf(frame.color);
  const decode: DecodeImage = (...image) =>
    blaming(place, "is a damaged or incomplete image", () => decodeImage(...image));
  const stored = async (): Promise<StoredFrame> => {
    const read = await readStoredFrame(files, frame);
    return renderIds ? { ...read, ids: await renderIds(read, worldFromCamera) } : read;
  };
  return {
    name: root === "." ? place : place.replace(`${root}/`, ""),
    worldFromCamera,
    stored,
    sparsePoints,
    relativeDepth,
    load: async (maxPixels) => resampleFrame(await stored(), worldFromCamera, maxPixels, decode),
    async photo(width, height) {
      // A bare matrix needs the depth's size, to tell which grid it is for.
      const depth = frame.lens.grid ? undefined : frame.depth;
      const alone = { ...frame, depth, confidence: undefined, ids: undefined, keep: undefined };
      return resampleColor(await readStoredFrame(files, alone), width, height, decode);
    },
  };
}
