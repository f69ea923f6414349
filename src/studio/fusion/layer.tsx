import type { ThreeEvent } from "@react-three/fiber";
import { type ReactNode, use, useEffect, useMemo } from "react";
import { Matrix4 } from "three/webgpu";
import type { FusionTrace } from "../../flow/fusion-trace.ts";
import { boxCorners } from "../../geometry/box.ts";
import {
  type Mat4,
  mat4,
  similarityMatrix,
  transformPoints,
  type Vec3,
  vec3,
} from "../../geometry/transform.ts";
import { unpackerReady } from "../../inspection/fusion/packed-shape.ts";
import { cellNear } from "../../inspection/fusion/read-trace.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { voxelAt } from "../../volume/grid.ts";
import { useView } from "../state/view.ts";
import { useContent } from "../viewport/content.ts";
import { Lines } from "../viewport/lines.tsx";
import { CLICK_SLACK } from "../viewport/objects.tsx";
import { CUBE_EDGES } from "./cube-edges.ts";
import { HotCells } from "./hot-cells.tsx";
import { viewColour } from "./labels.ts";
import { Shape, useCut } from "./shape.tsx";
import { changeView, useFusionView, useHeatMap, useInspected, useMoment, useReading } from "./state.ts";

const PICKED = "#ffe600";

export function Layer(): ReactNode {
  const object = useInspected();
  use(unpackerReady);
  return object?.trace && !object.hidden && <Traced object={object} trace={object.trace} />;
}

/** Draws the trace in the object's place, moved as layout and edits have moved the object since. */
function Traced({ object, trace }: { object: SceneObject; trace: FusionTrace }): ReactNode {
  const { slice, ghosts, seeThrough, isolated, cell, map } = useFusionView();
  const { objects } = useContent();
  useEffect(() => {
    useView.setState({ replaced: isolated ? objects.map(({ id }) => id) : [object.id] });
    return () => useView.setState({ replaced: [] });
  }, [isolated, objects, object.id]);
  const { stage, step } = useMoment(trace);
  const reading = useReading(trace);
  const heat = useHeatMap(reading);
  const { sceneFromCells } = reading.placing;
  const nowFromThen = useMemo(
    () => mat4.multiply(similarityMatrix(object.sceneFromObject), mat4.inverse(trace.sceneFromObject)),
    [object.sceneFromObject, trace],
  );
  const nowFromCells = useMemo(
    () => mat4.multiply(nowFromThen, sceneFromCells),
    [nowFromThen, sceneFromCells],
  );
  const cut = useCut(nowFromCells, slice);
  const outline = useMemo(
    () => (cell === undefined ? [] : outlineOf(voxelAt(trace.cells, cell), nowFromCells)),
    [cell, trace, nowFromCells],
  );

  const onClick = (event: ThreeEvent<MouseEvent>): void => {
    // What a slice has cut away is still hit, and must let the click pass.
    if (event.delta > CLICK_SLACK || (event.instanceId === undefined && cut.hides(event.point, event.camera)))
      return;
    event.stopPropagation();
    const picked = event.object.userData.cells?.[event.instanceId ?? -1];
    changeView({ cell: picked ?? cellNear(trace.cells, nowFromCells, event.point.toArray()) });
  };
  return (
    <>
      <Moved by={nowFromThen}>
        <Shape
          shape={trace.stages[stage].steps[step].shape}
          look={seeThrough ? "glass" : stage === 0 || map !== "none" || ghosts.length > 0 ? "clay" : "colour"}
          cut={cut}
          onClick={seeThrough && map !== "none" ? undefined : onClick}
        />
        {trace.views.map(
          ({ source, alone }, view) =>
            alone &&
            ghosts.includes(view) && (
              <Shape
                key={source}
                shape={alone}
                look="glass"
                tint={viewColour(view)}
                cut={cut}
                onClick={map === "none" ? onClick : undefined}
              />
            ),
        )}
      </Moved>
      <Moved by={nowFromCells}>
        <HotCells cells={heat.cells} size={trace.cells} onClick={onClick} />
      </Moved>
      <Lines points={outline} colour={PICKED} width={3} />
    </>
  );
}

function Moved({ by, children }: { by: Mat4; children: ReactNode }): ReactNode {
  const matrix = useMemo(() => new Matrix4().fromArray(by), [by]);
  return (
    <group matrix={matrix} matrixAutoUpdate={false} onUpdate={(group) => group.updateMatrixWorld(true)}>
      {children}
    </group>
  );
}

function outlineOf(min: Vec3, sceneFromCells: Mat4): Vec3[] {
  const corners = transformPoints(boxCorners({ min, max: vec3.add(min, [1, 1, 1]) }), sceneFromCells);
  return CUBE_EDGES.flat().map((corner) => [...corners.subarray(corner * 3, corner * 3 + 3)]);
}
