import { expose, proxy } from "comlink";
import { basename, dirname } from "pathe";
import type { Exploration } from "../../../exploration/exploration.ts";
import { mapPly, planesJson, reportJson, writeRecording } from "../../../exploration/exploration-files.ts";
import { explore } from "../../../exploration/explore.ts";
import { mapCapture } from "../../../exploration/map-capture.ts";
import { proceduralWorld } from "../../../simulator/procedural-world.ts";
import { openWorld, type World } from "../../../simulator/world.ts";
import { decodeImage } from "../../engine/decode-image.ts";
import { openBrowserGpu } from "../../engine/open-browser-gpu.ts";
import { treeOf } from "../../engine/open-picked.ts";
import { openSource } from "../../engine/open-source.ts";
import type { Picked } from "../../engine/source.ts";
import { zipFiles } from "../../engine/zip-files.ts";
import { findPlace } from "./find-place.ts";
import { liveObserver } from "./live-observer.ts";
import type { ExploreRequest, Outcome, SavedFile, Snapshot } from "./messages.ts";
import { RemoteControl } from "./remote-control.ts";

// A worker makes one exploration, and then stays to save it.
const control = new RemoteControl();
let exploration: Exploration;

async function worldAt(picked: Picked, path: string, metresPerUnit: number): Promise<World> {
  const tree = await treeOf(picked);
  const read = async (reference: string): Promise<Uint8Array> => {
    const found = tree.find(dirname(path), reference);
    if (!found) throw new Error(`${reference} is missing: open it together with the world`);
    return tree.bytes(found);
  };
  return openWorld(basename(path), read, decodeImage, metresPerUnit);
}

const api = {
  findPlace,
  control: proxy(control),
  async run(
    { place, settings, metresPerUnit, holdOut }: ExploreRequest,
    send: (snapshot: Snapshot) => void,
  ): Promise<Outcome> {
    const gpu = await openBrowserGpu();
    const options = { gpu, settings, observer: liveObserver(control, gpu.adapter.software, send) };
    if ("capture" in place)
      exploration = await mapCapture(await openSource(place.capture, gpu), { ...options, holdOut });
    else if ("room" in place) exploration = await explore(proceduralWorld(place.room), options);
    else exploration = await explore(await worldAt(place.world, place.path, metresPerUnit), options);
    gpu.device.destroy();
    const { recording: _, ...outcome } = exploration;
    return outcome;
  },
  async save(file: SavedFile): Promise<Blob> {
    const { recording } = exploration;
    if (file === "capture") {
      if (!recording) throw new Error("Only the agent records a capture.");
      return zipFiles((add) => writeRecording({ ...exploration, recording }, add));
    }
    const encode = { map: mapPly, planes: planesJson, report: reportJson }[file];
    return new Blob([encode(exploration) as Uint8Array<ArrayBuffer>]);
  },
};

export type ExploreEngine = typeof api;
expose(api);
