import type { Stage } from "../pipeline/scene.ts";

export const STAGE_LABELS: Record<Stage, { name: string; doing: string }> = {
  read: { name: "Read", doing: "Reading frames" },
  structure: { name: "Structure", doing: "Finding objects" },
  select: { name: "Views", doing: "Selecting views" },
  generate: { name: "Generate", doing: "Generating shapes" },
  layout: { name: "Layout", doing: "Refining the layout" },
  finish: { name: "Finish", doing: "Finishing surfaces" },
};
