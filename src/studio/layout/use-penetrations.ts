import { useCallback, useEffect, useMemo } from "react";
import type { Plane } from "../../geometry/plane.ts";
import type { Survey } from "../../pipeline/scene.ts";
import { boundingPlanes } from "../../structure/bounding-planes.ts";
import { planesOf } from "../../structure/room.ts";
import { connect } from "../engine/connect.ts";
import { useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { useLayout } from "./layout-state.ts";
import { MeshSender } from "./mesh-post.ts";
import type { PenetrationFinder } from "./penetrations.worker.ts";
import { useLatest } from "./use-latest.ts";

const finder = connect<PenetrationFinder>(
  () => new Worker(new URL("./penetrations.worker.ts", import.meta.url), { type: "module" }),
);
const sender = new MeshSender(({ positions, indices, colors }) => ({ positions, indices, colors }));

/** Keeps the penetrations up to date with the poses on view. Its worker lives as long as the mode is open. */
export function usePenetrations(): void {
  const scene = useStudio(({ run, shown }) => (run ? undefined : shown));
  const posed = useView(({ posed }) => posed);
  const survey = scene?.survey;
  const planes = useMemo(() => survey && planesById(survey), [survey]);
  const find = useCallback(() => {
    const objects = (scene?.objects ?? []).map(({ id, mesh, sceneFromObject }) => ({
      id,
      mesh,
      sceneFromObject: posed[id] ?? sceneFromObject,
      planes: planes?.(id) ?? [],
    }));
    return sender.send(objects, (posted) => finder.call((api) => api.find(posted)));
  }, [scene, posed, planes]);
  const { value, error, isStale } = useLatest(scene && find);
  useEffect(() => useLayout.setState({ penetrations: { value, error, isStale } }), [value, error, isStale]);
  useEffect(() => () => finder.close(), []);
}

/** An object that the frames show beyond a wall, as in the next room, is not in that wall. */
function planesById({ room, points: { positions, ids } }: Survey): (id: number) => Plane[] {
  const points = new Map<number, number[]>();
  for (const [i, id] of ids.entries()) {
    if (id === 0) continue;
    if (!points.has(id)) points.set(id, []);
    points.get(id)?.push(positions[i * 3], positions[i * 3 + 1], positions[i * 3 + 2]);
  }
  const planes = new Map([...points].map(([id, own]) => [id, boundingPlanes(room, Float32Array.from(own))]));
  return (id) => planes.get(id) ?? planesOf(room);
}
