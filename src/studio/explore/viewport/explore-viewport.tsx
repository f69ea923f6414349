import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useMemo, useState } from "react";
import { shallow } from "zustand/shallow";
import { boxSize } from "../../../geometry/box.ts";
import type { AssessedPlane } from "../../../structure/plane-graph/plane-graph.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { StudioCanvas } from "../../viewport/studio-canvas.tsx";
import type { Live } from "../engine/messages.ts";
import { selectLive, selectOutcome, useExplore } from "../state/store.ts";
import { useExploreView } from "../state/view.ts";
import { Agent, Candidates } from "./agent-layers.tsx";
import { type CutAway, floorHeight, planesInTheWay } from "./cut-away.ts";
import { ExploreRig } from "./explore-rig.tsx";
import { markerScale } from "./framing.ts";
import { GraphLayer } from "./graph-layer.tsx";
import { NextScans } from "./next-scans.tsx";
import { SplatMap } from "./splat-map.tsx";

/** Above any scene, and within a 32-bit float. */
const NO_LID = 1e30;

export default function ExploreViewport(): ReactNode {
  const onView = useWorkspace((workspace) => workspace === "explore");
  return (
    <StudioCanvas aria-label="3D view of the map" frameloop={onView ? "demand" : "never"}>
      <World />
    </StudioCanvas>
  );
}

function World(): ReactNode {
  const live = useExplore(selectLive);
  return (
    <>
      <ExploreRig />
      {live && <Layers live={live} />}
    </>
  );
}

function Layers({ live }: { live: Live }): ReactNode {
  const view = useExploreView();
  const scans = useExplore((explore) => selectOutcome(explore)?.nextScans);
  const cut = useCutAway(live);
  const scale = markerScale(live.bounds);
  const invalidate = useThree(({ invalidate }) => invalidate);
  useEffect(() => invalidate());
  return (
    <>
      {view.map && <SplatMap gaussians={live.gaussians} cut={cut} />}
      {view.planes && <GraphLayer graph={live.graph} cut={cut} onMap={view.map} scale={scale} />}
      {view.agent && <Agent live={live} scale={scale} />}
      {view.candidates && live.plan && <Candidates plan={live.plan} />}
      {view.candidates && scans && <NextScans scans={scans} selected={view.selectedScan} scale={scale} />}
    </>
  );
}

/** It changes only when the viewer crosses a wall's plane, so an orbit seldom cuts the map again. */
function useCutAway({ graph: { planes }, bounds }: Live): CutAway {
  const { cutAway, height } = useExploreView();
  const camera = useThree(({ camera }) => camera);
  const floor = useMemo(() => floorHeight(planes) ?? bounds.min[1], [planes, bounds]);
  const lid = height < 1 ? bounds.min[1] + height * boxSize(bounds)[1] : NO_LID;
  const find = (): AssessedPlane[] =>
    cutAway ? planesInTheWay(planes, floor, camera.position.toArray()) : [];
  const [hidden, setHidden] = useState(find);
  const follow = (): void => {
    const now = find();
    if (!shallow(now, hidden)) setHidden(now);
  };
  follow();
  useFrame(follow);
  return useMemo(() => ({ planes: hidden, floor, lid }), [hidden, floor, lid]);
}
