import { proxy, type Remote } from "comlink";
import type { Nudge } from "../../../planning/motion.ts";
import { type Connection, connect } from "../../engine/connect.ts";
import { showError, useStudio } from "../../state/store.ts";
import type { ExploreEngine } from "../engine/explore.worker.ts";
import type { Live, Outcome, Place, Snapshot } from "../engine/messages.ts";
import type { Mode, RemoteControl } from "../engine/remote-control.ts";
import {
  chooseExploreSettings,
  chooseOptions,
  type Session,
  selectExploreAtRisk,
  useExplore,
} from "./store.ts";
import { selectScan, useExploreView } from "./view.ts";

const { getState, setState } = useExplore;

export const connectExplorer = (): Connection<ExploreEngine> =>
  connect(() => new Worker(new URL("../engine/explore.worker.ts", import.meta.url), { type: "module" }));

/** Starts a run, once the user has agreed to lose whatever it would replace. */
export function explorePlace(place: Place): void {
  if (selectExploreAtRisk(getState())) setState({ pending: place });
  else void startExploring(place);
}

export async function startExploring(place: Place): Promise<void> {
  cancelExploring();
  // Another file's unit and up say nothing of this one's.
  if (place !== getState().place) {
    chooseOptions({ metresPerUnit: 1 });
    chooseExploreSettings({ up: undefined });
  }
  const [request, engine] = [{ place, ...getState().options }, connectExplorer()];
  const own = (): Session | undefined => [getState().running].find((session) => session?.engine === engine);
  const onSnapshot = (snapshot: Snapshot): void => {
    const session = own();
    if (!session) return;
    const trajectory = (session.live?.trajectory ?? []).concat(snapshot.trajectory);
    setState({ running: { ...session, live: { ...session.live, ...snapshot, trajectory } as Live } });
    if (snapshot.polishing && getState().mode === "steering") setMode("running");
  };
  setState({ place, running: { request, engine }, mode: "running", pending: undefined });
  useStudio.setState({ error: undefined });
  selectScan(undefined);
  try {
    const outcome = await engine.call((api) => api.run(request, proxy(onSnapshot)));
    const session = own();
    if (!session) return;
    getState().finished?.engine.close();
    const finished = { ...session, outcome, live: finalState(session.live as Live, outcome) };
    setState({ running: undefined, finished, saved: false });
    // A real room's many planes would hide the views that are proposed.
    if (outcome.nextScans) useExploreView.setState({ planes: false, candidates: true });
  } catch (error) {
    if (!own()) return;
    cancelExploring();
    showError(`${place.name} could not be ${"capture" in place ? "mapped" : "explored"}`, error);
  }
}

/** Goes back to the last finished map. Ending the worker is prompt, and frees all that the run held. */
export function cancelExploring(): void {
  const { running } = getState();
  setState({ running: undefined });
  running?.engine.close();
}

export const setMode = (mode: Mode): void => command(mode, (control) => control.setMode(mode));
export const togglePause = (): void => setMode(getState().mode === "running" ? "paused" : "running");
export const step = (): void => command("paused", (control) => control.step());
export const finishEarly = (): void => command("running", (control) => control.finish());
export const steer = (nudge?: Nudge): void => command(getState().mode, (control) => control.steer(nudge));

export function toggleSteering(): void {
  const { running, mode } = getState();
  if (!running?.live || running.live.polishing || "capture" in running.request.place) return;
  setMode(mode === "steering" ? "running" : "steering");
}

function command(mode: Mode, send: (control: Remote<RemoteControl>) => Promise<void>): void {
  const { running } = getState();
  if (!running) return;
  setState({ mode });
  // It fails only with the worker, which the run reports.
  running.engine.call((api) => send(api.control)).catch(() => {});
}

function finalState(live: Live, { gaussians, graph, trajectory, progress }: Outcome): Live {
  const camera = { ...live.camera, worldFromCamera: trajectory[trajectory.length - 1] };
  return { ...live, gaussians, graph, trajectory, progress, camera, plan: undefined, fraction: 1 };
}
