import { type ComponentType, lazy } from "react";
import type { Stage } from "../pipeline/scene.ts";

interface ModeParts {
  /** The inspector's tab. */
  Panel: ComponentType;
  /** three.js content, in the scene frame. */
  Layer: ComponentType;
  /** The strip above the filmstrip. */
  Timeline: ComponentType;
}

export type Mode = "object" | "views" | "fusion" | "layout";

/** The inspector's tabs, and the stage that each explains. A mode's code loads when it is first opened. */
export const MODES: Record<Mode, { name: string; stage?: Stage } & Partial<ModeParts>> = {
  object: { name: "Object" },
  views: { name: "Views", stage: "select", ...partsOf(() => import("./selection/mode.tsx")) },
  fusion: { name: "Fusion", stage: "generate", ...partsOf(() => import("./fusion/mode.tsx")) },
  layout: { name: "Layout", stage: "layout", ...partsOf(() => import("./layout/mode.tsx")) },
};

export const MODE_KEYS = Object.keys(MODES) as Mode[];

function partsOf(load: () => Promise<ModeParts>): ModeParts {
  const part = (name: keyof ModeParts): ComponentType =>
    lazy(async () => ({ default: (await load())[name] }));
  return { Panel: part("Panel"), Layer: part("Layer"), Timeline: part("Timeline") };
}
