import type { ThreeEvent } from "@react-three/fiber";
import { type ReactNode, use, useEffect, useMemo } from "react";
import { Matrix4, MeshBasicNodeMaterial } from "three/webgpu";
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
import type { HotCell } from "../../inspection/fusion/heat-map.ts";
import { unpackerReady } from "../../inspection/fusion/packed-shape.ts";
import { cellNear } from "../../inspection/fusion/read-trace.ts";
import type { SceneObject } from "../../pipeline/scene.ts";
import { voxelAt } from "../../volume/grid.ts";
import { viewColour } from "../palette.ts";
import { useView } from "../state/view.ts";
import { useContent } from "../viewport/content.ts";
import { Lines } from "../viewport/lines.tsx";
import { CLICK_SLACK } from "../viewport/objects.tsx";
import { useDisposable } from "../viewport/use-disposable.ts";
import { CUBE_EDGES } from "./cube-edges.ts";
import { HotCells } from "./hot-cells.tsx";
import { PICKED } from "./labels.ts";
import { FusedShape, Ghost } from "./shape.tsx";
import { changeView, useFusionView, useHeatMap, useInspected, useMoment, useReading } from "./state.ts";
import { useCut } from "./use-cut.ts";
import { useStain } from "./use-stain.ts";

/** In a slice the shape is only an outline on the map, and must stand out from it. */
const UNSTAINED: HotCell[] = [];

export function Layer(): ReactNode {
  const object = useInspected();
  use(unpackerReady);
  return object?.trace && !object.hidden && <Traced object={object} trace={object.trace} />;
}

/** Draws the trace in the object's place, moved as layout and edits have moved the object since. */
function Traced({ object, trace }: { object: SceneObject; trace: FusionTrace }): ReactNode {
  const { slice, ghosts, seeThrough, isolated, cell, map, threshold } = useFusionView();
  const { objects } = useContent();
  useEffect(() => {
    useView.setState({ replaced: isolated ? objects.map(({ id }) => id) : [object.id] });
    return () => useView.setState({ replaced: [] });
  }, [isolated, objects, object.id]);
  const { stage, step } = useMoment(trace);
  const reading = useReading(trace);
  const heat = useHeatMap(reading);
  const { sceneFromCells } = reading.placing;
  const { sceneFromObject, bakedScale = 1 } = object;
  const nowFromThen = useMemo(() => {
    const now = mat4.uniformScale(similarityMatrix(sceneFromObject), bakedScale);
    return mat4.multiply(now, mat4.inverse(trace.sceneFromObject));
  }, [sceneFromObject, bakedScale, trace]);
  const nowFromCells = useMemo(
    () => mat4.multiply(nowFromThen, sceneFromCells),
    [nowFromThen, sceneFromCells],
  );
  const cut = useCut(nowFromCells, slice);
  const stain = useStain(slice ? UNSTAINED : heat.cells, trace.cells, nowFromCells, threshold);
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
  const onClickOfGlass = (event: ThreeEvent<MouseEvent>): void => {
    if (event.intersections.every(({ instanceId }) => instanceId === undefined)) onClick(event);
  };
  return (
    <>
      <Moved by={nowFromThen}>
        <FusedShape
          stain={stain}
          shape={trace.stages[stage].steps[step].shape}
          look={seeThrough ? "glass" : stage === 0 || map !== "none" || ghosts.length > 0 ? "clay" : "colour"}
          keeps={cut.keeps}
          onClick={seeThrough ? onClickOfGlass : onClick}
        />
        {trace.views.map(
          ({ source, alone }, view) =>
            alone &&
            ghosts.includes(view) && (
              <Ghost
                key={source}
                shape={alone}
                colour={viewColour(view)}
                keeps={cut.keeps}
                onClick={onClickOfGlass}
              />
            ),
        )}
      </Moved>
      <Moved by={nowFromCells}>
        <HotCells cells={heat.cells} size={trace.cells} onClick={onClick} />
        {cell !== undefined && <Glow at={voxelAt(trace.cells, cell)} />}
      </Moved>
      <Lines points={outline} colour={PICKED} width={2} />
    </>
  );
}

/** Shows the open cell through whatever hides it. */
function Glow({ at: [x, y, z] }: { at: Vec3 }): ReactNode {
  const material = useDisposable(
    () => new MeshBasicNodeMaterial({ color: PICKED, transparent: true, opacity: 0.25, depthTest: false }),
    [],
  );
  return (
    <mesh material={material} position={[x + 0.5, y + 0.5, z + 0.5]} renderOrder={1}>
      <boxGeometry />
    </mesh>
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
