import { Scope } from "../gpu/scope.ts";
import { Memo } from "./memo.ts";
import { reconstructSurveyed, requireMode, selectAndRelate } from "./reconstruct.ts";
import { type PacklessOptions, type PackOptions, Run } from "./run.ts";
import type { Scene } from "./scene.ts";
import type { Selected } from "./select-objects.ts";
import { type Settings, surveyKey } from "./settings.ts";
import { type Surveyed, surveyCapture } from "./survey-capture.ts";

export type Rerun = Pick<PacklessOptions, "settings" | "locked" | "signal" | "onEvent">;

/** A surveyed capture that stays on the GPU, so that another run repeats only the stages that its settings change. */
export class Workbench {
  readonly #memo: Memo;
  #hasRun = false;

  private constructor(
    private readonly scope: Scope,
    private readonly survey: Run,
    readonly surveyed: Surveyed,
  ) {
    this.#memo = new Memo(scope.gpu);
    scope.defer(() => this.#memo.dispose());
  }

  static async open(options: PacklessOptions, surveyor = surveyCapture): Promise<Workbench> {
    const [run, scope] = [new Run(options), new Scope(options.gpu)];
    try {
      return new Workbench(scope, run, await surveyor(run, scope));
    } catch (error) {
      scope.dispose();
      throw error;
    }
  }

  /** Whether its survey is the one that these settings would make. */
  serves(settings: Settings): boolean {
    return surveyKey(settings) === surveyKey(this.survey.options.settings);
  }

  /** The same scene as `reconstruct` gives. Only the first run counts the survey's time. */
  async reconstruct(options: Rerun & PackOptions): Promise<Scene> {
    requireMode(options);
    const scene = await reconstructSurveyed(this.beginRun(options), this.surveyed, options, this.#memo);
    this.#memo.endRun();
    return scene;
  }

  /** An object as a run under these settings sees it. */
  async selected(settings: Settings, id: number): Promise<Selected> {
    const all = await selectAndRelate(this.#runOf({ settings }), this.surveyed, this.#memo, [id]);
    if (all.length === 0) throw new RangeError(`The frames do not measure an object ${id}.`);
    return all[0];
  }

  /** A run that starts from the survey. */
  beginRun(options: Rerun): Run {
    const run = this.#runOf(options);
    if (options.onEvent !== this.survey.options.onEvent || this.#hasRun)
      run.emit({ type: "survey", survey: this.surveyed.survey });
    if (!this.#hasRun) Object.assign(run.seconds, this.survey.seconds);
    this.#hasRun = true;
    return run;
  }

  dispose(): void {
    this.scope.dispose();
  }

  #runOf({ settings, locked, signal, onEvent }: Rerun): Run {
    if (!this.serves(settings)) throw new RangeError("These settings need another survey of the capture.");
    const run = new Run({ ...this.survey.options, settings, locked, signal, onEvent });
    run.names = this.survey.names;
    return run;
  }
}
