import type { Nudge } from "../../../planning/motion.ts";
import { type KeyAxis, useHeldKeys } from "../../state/held-keys.ts";
import { type Shortcut, useShortcuts } from "../../state/shortcuts.ts";
import { steer, step, togglePause, toggleSteering } from "./run-actions.ts";
import { useExplore } from "./store.ts";
import { frameView, selectScan, toggle } from "./view.ts";

const VIEW: Shortcut[] = [
  { keys: "G", name: "Map", run: () => toggle("map") },
  { keys: "R", name: "Route", run: () => toggle("agent") },
  { keys: "C", name: "Candidates, or next scans", run: () => toggle("candidates") },
  { keys: "P", name: "Planes", run: () => toggle("planes") },
  { keys: "X", name: "Cut away", run: () => toggle("cutAway") },
  { keys: "F", name: "Frame", run: frameView },
  { keys: "Escape", name: "Select nothing", run: () => selectScan(undefined) },
];

const AGENT: Shortcut[] = [
  { keys: "K", name: "Pause or go on", run: togglePause },
  { keys: ".", name: "Take one frame", run: step },
  { keys: "T", name: "Steer", run: toggleSteering },
  { keys: "W A S D Q E", name: "Move, while steering" },
  { keys: "ArrowLeft ArrowRight ArrowUp ArrowDown", name: "Turn, while steering" },
];

const STEERING_KEYS = /^(Key[WASDQE]|Arrow\w+)$/;
/** A full turn for each frame is too fast to aim with. */
const TURN = 0.5;

export function useExploreKeys(): void {
  useShortcuts("View", VIEW, "explore");
  useShortcuts("Agent", AGENT, "explore");
  const steering = useExplore(({ running, mode }) => Boolean(running) && mode === "steering");
  useHeldKeys("explore", steering ? STEERING_KEYS : undefined, (axis) => steer(axis && nudgeOf(axis)));
}

function nudgeOf(axis: KeyAxis): Nudge {
  return {
    move: [axis("KeyD", "KeyA"), axis("KeyE", "KeyQ"), axis("KeyW", "KeyS")],
    yaw: TURN * axis("ArrowLeft", "ArrowRight"),
    pitch: TURN * axis("ArrowUp", "ArrowDown"),
  };
}
