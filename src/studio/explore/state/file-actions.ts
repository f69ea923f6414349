import type { Picked } from "../../engine/source.ts";
import { download } from "../../files/files.ts";
import { openCapture, openFiles } from "../../state/file-actions.ts";
import { selectSource, showError, useStudio } from "../../state/store.ts";
import { showWorkspace } from "../../state/workspace.ts";
import type { Place, SavedFile } from "../engine/messages.ts";
import { connectExplorer, explorePlace } from "./run-actions.ts";
import { type Session, useExplore } from "./store.ts";

const ENDINGS: Record<SavedFile, string> = {
  map: "map.ply",
  planes: "planes.json",
  report: "report.json",
  capture: "capture.zip",
};

const { getState, setState } = useExplore;

/** The first procedural room, or the one after that on view. */
export function exploreNextRoom(): void {
  const { place } = getState();
  exploreRoom(place && "room" in place ? place.room + 1 : 0);
}

export const roomPlace = (room: number): { name: string; room: number } => ({
  name: `Procedural room ${room}`,
  room,
});
const exploreRoom = (room: number): void => explorePlace(roomPlace(room));

/** Opens a world or a capture. Nothing changes until it is known to be one. */
export async function exploreFiles(picking: Picked | Promise<Picked>): Promise<void> {
  const engine = connectExplorer();
  await whileBusy("Opening", "The files could not be opened", async () => {
    const picked = await picking;
    const place = await engine.call<Place>((api) => api.findPlace(picked));
    explorePlace(place);
  });
  engine.close();
}

export async function saveExploration(file: SavedFile): Promise<void> {
  const { finished } = getState();
  if (!finished) return;
  const name = `${stemOf(finished)}-${ENDINGS[file]}`;
  await whileBusy("Saving", `${name} could not be saved`, async () => {
    download(await finished.engine.call((api) => api.save(file)), name);
    if (file === "map" && getState().finished === finished) setState({ saved: true });
  });
}

/** Opens what the agent recorded in Reconstruct, or the capture that was mapped. */
export async function sendToReconstruct(): Promise<void> {
  const { finished } = getState();
  if (!finished) return;
  const { place } = finished.request;
  await whileBusy("Handing over the frames", `${place.name} could not be sent to Reconstruct`, async () => {
    const source = "capture" in place ? place.capture : await recordingOf(finished);
    showWorkspace("reconstruct");
    if (source === selectSource(useStudio.getState())) return;
    await ("files" in source ? openFiles(source) : openCapture(source));
  });
}

async function recordingOf(session: Session): Promise<Picked> {
  const name = stemOf(session);
  const file = new File([await session.engine.call((api) => api.save("capture"))], `${name}.zip`);
  return { name, files: [{ path: file.name, file }] };
}

function stemOf({ request }: Session): string {
  return request.place.name.replace(/\.(glb|gltf|obj|ply|zip)$/i, "");
}

async function whileBusy(busy: string, failure: string, work: () => Promise<void>): Promise<void> {
  useStudio.setState({ busy });
  try {
    await work();
  } catch (error) {
    showError(failure, error);
  } finally {
    useStudio.setState({ busy: undefined });
  }
}
