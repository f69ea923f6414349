import { min } from "d3-array";
import { type Mat4, mat4 } from "../geometry/transform.ts";
import { distanceTo } from "../geometry/triangle-tree.ts";
import type { Scope } from "../gpu/scope.ts";
import type { GaussianMap } from "../mapping/gaussian-map.ts";
import { coverageOf } from "../metrics/map-coverage.ts";
import { compareWithSurface } from "../metrics/map-geometry.ts";
import { compareWithFrame, meanOfViews, type ViewFigures } from "../metrics/map-views.ts";
import { driveFrom, FreeSpace } from "../planning/free-space.ts";
import { Wavefront } from "../planning/wavefront.ts";
import { novelViews } from "../simulator/novel-views.ts";
import type { Simulator } from "../simulator/simulator.ts";
import type { WorldSurvey } from "../simulator/survey-world.ts";
import { visibleSurface } from "../simulator/visible-surface.ts";
import type { Figures } from "./exploration.ts";

const QUICK_VIEWS = 6;

/** Runs that share a measured world fly in the same region. */
const visibleFrom = new WeakMap<readonly number[], Float32Array>();

/** Scores a map against the world. Nothing that it knows reaches the agent. */
export class Judge {
  readonly coverage: (map: GaussianMap) => Promise<number>;
  readonly #visible: Float32Array;
  readonly #views: Mat4[];

  constructor(
    scope: Scope,
    private readonly survey: WorldSurvey,
    private readonly simulator: Simulator,
    driveHeight?: number,
  ) {
    const { interior, region, start } = survey;
    const drive = driveFrom(start, driveHeight);
    const cells = drive ? new Wavefront(new FreeSpace(interior.field, drive), start).cells : region;
    this.#visible = visibleFrom.get(cells) ?? visibleSurface(survey, cells);
    visibleFrom.set(cells, this.#visible);
    this.coverage = coverageOf(scope, this.#visible);
    this.#views = novelViews(survey);
  }

  /** On the first few novel views, for the plot. */
  async quickPsnr(map: GaussianMap): Promise<number> {
    return (await this.#compareViews(map, this.#views.slice(0, QUICK_VIEWS), false)).psnr;
  }

  async figures(map: GaussianMap, gaussians: Float32Array, trajectory: readonly Mat4[]): Promise<Figures> {
    const { surface, tree } = this.survey;
    return {
      coverage: await this.coverage(map),
      ...compareWithSurface(gaussians, { surface, tree, visible: this.#visible }),
      ...(await this.#compareViews(map, this.#views, true)),
      clearance: min(trajectory, (pose) => distanceTo(tree, mat4.getTranslation(pose))) ?? 0,
    };
  }

  async #compareViews(map: GaussianMap, poses: readonly Mat4[], withSsim: boolean): Promise<ViewFigures> {
    const views: ViewFigures[] = [];
    for (const pose of poses) {
      this.simulator.draw(pose);
      views.push(await compareWithFrame(map, { stack: this.simulator.stack, frame: 0 }, withSsim));
    }
    return meanOfViews(views);
  }
}
