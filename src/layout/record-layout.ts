import { historyOf, type LayoutHistory, type NamedStep } from "./history.ts";
import type { LayoutOptions, Placement } from "./placement.ts";
import { refineLayout } from "./refine-layout.ts";

/** `refineLayout`, and the history of its steps, if it took any. */
export async function recordLayout(
  options: Omit<LayoutOptions, "onIteration">,
  onStep?: (step: NamedStep, fraction: number) => void,
): Promise<{ placements: Placement[]; history?: LayoutHistory }> {
  const steps: NamedStep[] = [];
  const placements = await refineLayout({
    ...options,
    onIteration: ({ fraction, poses, ...rest }) => {
      const named = options.objects.flatMap(({ sighting: { id }, mesh }, i) =>
        mesh.indices.length > 0 ? { id, sceneFromObject: poses[i] } : [],
      );
      const step = { ...rest, poses: named };
      steps.push(step);
      onStep?.(step, fraction);
    },
  });
  return { placements, history: historyOf(options.settings.layoutMethod, steps) };
}
