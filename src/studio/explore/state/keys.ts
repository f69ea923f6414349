import { useEffect } from "react";
import type { Nudge } from "../../../planning/motion.ts";
import { isShortcut, useKeys } from "../../state/workspace.ts";
import { steer, step, togglePause, toggleSteering } from "./run-actions.ts";
import { useExplore } from "./store.ts";
import { frameView, selectScan, toggle } from "./view.ts";

const SHORTCUTS: Record<string, () => void> = {
  g: () => toggle("map"),
  r: () => toggle("agent"),
  c: () => toggle("candidates"),
  p: () => toggle("planes"),
  x: () => toggle("cutAway"),
  f: frameView,
  k: togglePause,
  ".": step,
  t: toggleSteering,
  escape: () => selectScan(undefined),
};

/** By their place on the keyboard, whatever its layout. */
const STEERING_KEYS = /^(Key[WASDQE]|Arrow\w+)$/;
/** A full turn for each frame is too fast to aim with. */
const TURN = 0.5;

export function useExploreKeys(): void {
  useKeys("explore", SHORTCUTS);
  const steering = useExplore(({ running, mode }) => Boolean(running) && mode === "steering");
  useEffect(() => {
    if (!steering) return;
    const held = new Set<string>();
    const listeners = new AbortController();
    const tell = (): void => steer(held.size > 0 ? nudgeOf(held) : undefined);
    const press = (event: KeyboardEvent): void => {
      if (!STEERING_KEYS.test(event.code) || !isShortcut("explore", event)) return;
      event.preventDefault();
      held.add(event.code);
      if (!event.repeat) tell();
    };
    const letGo = (): void => {
      held.clear();
      tell();
    };
    addEventListener("keydown", press, listeners);
    addEventListener("keyup", ({ code }) => held.delete(code) && tell(), listeners);
    // A key that is let go in another window sends nothing here.
    addEventListener("blur", letGo, listeners);
    return () => listeners.abort();
  }, [steering]);
}

function nudgeOf(held: ReadonlySet<string>): Nudge {
  const axis = (more: string, less: string): number => Number(held.has(more)) - Number(held.has(less));
  return {
    move: [axis("KeyD", "KeyA"), axis("KeyE", "KeyQ"), axis("KeyW", "KeyS")],
    yaw: TURN * axis("ArrowLeft", "ArrowRight"),
    pitch: TURN * axis("ArrowUp", "ArrowDown"),
  };
}
