import { transfer } from "comlink";
import type { Moment, Observer } from "../../../exploration/exploration.ts";
import type { Mat4 } from "../../../geometry/transform.ts";
import { GAUSSIAN_FLOATS } from "../../../splat/gaussians.ts";
import type { Snapshot } from "./messages.ts";
import type { RemoteControl } from "./remote-control.ts";

/** Milliseconds between pictures of the agent, and of the map. A software adapter draws with the engine's processor. */
const PACE = { hardware: { agent: 40, map: 300 }, software: { agent: 2000, map: 8000 } };
/** A large map takes long to copy, so it is sent less often. */
const MILLISECONDS_A_GAUSSIAN = 0.001;
/** A held key moves the agent at a walk, however fast the GPU is. */
const STEERING_MILLISECONDS = 70;

/** Tells the page how the run is going, as often as it can afford to draw, and obeys `control`. */
export function liveObserver(
  control: RemoteControl,
  software: boolean,
  send: (snapshot: Snapshot) => void,
): Observer {
  const pace = PACE[software ? "software" : "hardware"];
  const due = { agent: 0, map: 0, steering: 0 };
  const poses: Mat4[] = [];
  let [lastFrame, sent]: [number, Partial<Moment> & { points?: number }] = [-1, {}];

  const publish = async (moment: Moment, polishing: boolean, withMap: boolean): Promise<void> => {
    const { frame, fraction, phase, camera, image, plan, progress, bounds } = moment;
    const snapshot: Snapshot = {
      frame,
      fraction,
      phase,
      camera,
      polishing,
      color: image?.color,
      trajectory: poses.splice(0),
    };
    if (bounds !== sent.bounds) snapshot.bounds = bounds;
    if (plan !== sent.plan) snapshot.plan = plan;
    if (progress.length !== sent.points) snapshot.progress = progress;
    sent = { bounds, plan, points: progress.length };
    if (withMap) {
      const gaussians = await moment.gaussians();
      transfer(Object.assign(snapshot, { gaussians, graph: moment.graph() }), [gaussians.buffer]);
      due.map = performance.now() + pace.map + (gaussians.length / GAUSSIAN_FLOATS) * MILLISECONDS_A_GAUSSIAN;
    }
    due.agent = performance.now() + pace.agent;
    send(snapshot);
  };

  let steered = false;
  return async (moment) => {
    const polishing = moment.frame === lastFrame;
    lastFrame = moment.frame;
    if (!polishing) poses.push(moment.camera.worldFromCamera);
    const withMap = performance.now() > due.map;
    if (withMap || steered || performance.now() > due.agent) await publish(moment, polishing, withMap);
    if (steered) await new Promise((resolve) => setTimeout(resolve, due.steering - performance.now()));
    // While it waits, the page shows exactly this frame.
    if (control.holds && !withMap) await publish(moment, polishing, true);
    const wish = await control.nextWish();
    steered = typeof wish === "object";
    due.steering = performance.now() + STEERING_MILLISECONDS;
    return wish;
  };
}
