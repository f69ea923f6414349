import type { Nudge } from "../../../planning/motion.ts";

export type Mode = "running" | "paused" | "steering";
type Wish = Nudge | "finish" | undefined;

/** Holds what the user asks for until the run's next frame, and holds the run until the user asks for one. */
export class RemoteControl {
  #mode: Mode = "running";
  /** Steps, taps of a key and the wish to finish each count once, however short they were. */
  readonly #once: Wish[] = [];
  #held?: Nudge;
  #wake?: () => void;

  /** Whether the run has to wait for the user. */
  get holds(): boolean {
    return this.#mode !== "running" && this.#once.length === 0 && !this.#held;
  }

  setMode(mode: Mode): void {
    this.#mode = mode;
    this.#held = undefined;
    this.#wake?.();
  }

  /** One frame of the agent's own choosing. */
  step(): void {
    this.#once.push(undefined);
    this.setMode("paused");
  }

  /** The move that the keys now ask for, if any. */
  steer(nudge?: Nudge): void {
    if (this.#mode !== "steering") return;
    if (nudge && !this.#held) this.#once.push(nudge);
    this.#held = nudge;
    this.#wake?.();
  }

  finish(): void {
    this.#once.splice(0, Infinity, "finish");
    this.setMode("running");
  }

  async nextWish(): Promise<Wish> {
    while (this.holds) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
      });
    }
    return this.#once.length > 0 ? this.#once.shift() : this.#held;
  }
}
