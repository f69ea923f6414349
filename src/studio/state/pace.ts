import { useStudio } from "./store.ts";

const PACE = { hardware: { page: 30, objects: 0 }, software: { page: 2000, objects: 8000 } };

/**
 * Milliseconds between updates of the page, and of the objects on it, while the engine works. A software adapter takes
 * seconds of the engine's processor to draw a frame.
 */
export function currentPace(): { page: number; objects: number } {
  return PACE[useStudio.getState().adapter?.software ? "software" : "hardware"];
}
