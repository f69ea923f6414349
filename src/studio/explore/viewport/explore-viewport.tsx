import { useFrame, useThree } from "@react-three/fiber";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useState } from "react";
import { Box3, Vector3 } from "three/webgpu";
import { shallow } from "zustand/shallow";
import { boundsOf, boxSize } from "../../../geometry/box.ts";
import { cameraPosition } from "../../../geometry/camera.ts";
import type { AssessedPlane } from "../../../structure/plane-graph/plane-graph.ts";
import { useWorkspace } from "../../state/workspace.ts";
import { StudioCanvas } from "../../viewport/studio-canvas.tsx";
import { sphereAround, useOrbit } from "../../viewport/use-orbit.ts";
import type { Live } from "../engine/messages.ts";
import { selectLive, selectOutcome, useExplore } from "../state/store.ts";
import { useExploreView } from "../state/view.ts";
import { Agent, Candidates, NextScans } from "./agent-layers.tsx";
import { type CutAway, floorHeight, planesInTheWay } from "./cut-away.ts";
import { GraphLayer } from "./graph-layer.tsx";
import { SplatMap } from "./splat-map.tsx";

const FIRST_ANGLES = { azimuth: 0.6, polar: 0.85 };
const MARGIN = 0.95;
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
      <Rig live={live} />
      {live && <Layers live={live} />}
    </>
  );
}

function Layers({ live }: { live: Live }): ReactNode {
  const view = useExploreView();
  const scans = useExplore((explore) => selectOutcome(explore)?.nextScans);
  const cut = useCutAway(live);
  const invalidate = useThree(({ invalidate }) => invalidate);
  useEffect(() => invalidate());
  return (
    <>
      {view.map && <SplatMap gaussians={live.gaussians} cut={cut} />}
      {view.planes && <GraphLayer graph={live.graph} cut={cut} onMap={view.map} />}
      {view.agent && <Agent live={live} />}
      {view.candidates && live.plan && <Candidates plan={live.plan} />}
      {view.candidates && scans && <NextScans scans={scans} selected={view.selectedScan} />}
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

/** It frames each place once, so that runs of one place share a viewpoint. */
function Rig({ live }: { live?: Live }): ReactNode {
  const { controls, glides } = useOrbit();
  const invalidate = useThree(({ invalidate }) => invalidate);
  const frame = useEffectEvent((glide: boolean) => {
    if (!live) return;
    const scan = selectOutcome(useExplore.getState())?.nextScans?.[
      useExploreView.getState().selectedScan ?? -1
    ];
    const { min, max } = scan
      ? boundsOf([cameraPosition(scan.camera), ...scan.points, ...scan.gaps].flat())
      : live.bounds;
    void controls.fitToSphere(
      sphereAround(new Box3(new Vector3(...min), new Vector3(...max)), MARGIN),
      glide,
    );
    invalidate();
  });
  const [framed, setFramed] = useState("");
  const place = live ? JSON.stringify(live.bounds) : framed;
  useEffect(() => {
    if (place === framed) return;
    setFramed(place);
    void controls.rotateTo(FIRST_ANGLES.azimuth, FIRST_ANGLES.polar);
    frame(false);
  }, [place, framed, controls]);
  useEffect(
    () => useExploreView.subscribe((view, before) => view.framings !== before.framings && frame(glides)),
    [glides],
  );
  return null;
}
