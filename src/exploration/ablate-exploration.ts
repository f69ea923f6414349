import { STRATEGIES, type StrategyName } from "../planning/strategies.ts";
import { measureWorld } from "../simulator/survey-world.ts";
import type { World } from "../simulator/world.ts";
import type { Figures, Progress } from "./exploration.ts";
import { type ExploreOptions, explore } from "./explore.ts";

export interface AblationRun extends Partial<Figures> {
  strategy: StrategyName;
  seed: number;
  frames: number;
  /** The frames that it took to reach each coverage, if it did. */
  framesTo90?: number;
  framesTo95?: number;
  progress: Progress[];
}

/** Explores under each strategy, with seeds counted up from the settings'. `onRun` hears the share done. */
export async function ablateExploration(
  world: World,
  options: ExploreOptions,
  seeds: number,
  onRun?: (label: string, fraction: number) => void,
): Promise<AblationRun[]> {
  const runs: AblationRun[] = [];
  const strategies = Object.keys(STRATEGIES) as StrategyName[];
  const measured = await measureWorld(options.gpu, world, options.settings.up);
  for (const strategy of strategies) {
    for (let seed = options.settings.seed; seed < options.settings.seed + seeds; seed++) {
      const { figures, trajectory, progress } = await explore(
        world,
        {
          ...options,
          settings: { ...options.settings, strategy, seed },
          observer: ({ fraction }) =>
            void onRun?.(`${strategy}, seed ${seed}`, (runs.length + fraction) / (strategies.length * seeds)),
        },
        measured,
      );
      const [framesTo90, framesTo95] = [0.9, 0.95].map(
        (share) => progress.find(({ coverage = 0 }) => coverage >= share)?.frames,
      );
      runs.push({ strategy, seed, ...figures, frames: trajectory.length, framesTo90, framesTo95, progress });
    }
  }
  return runs;
}
