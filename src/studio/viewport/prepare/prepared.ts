import type { Remote } from "comlink";
import { type DependencyList, useEffect, useState } from "react";
import type { Mesh } from "../../../geometry/mesh.ts";
import { vertexNormals } from "../../../geometry/vertex-normals.ts";
import { connect } from "../../engine/connect.ts";
import type { Preparer } from "./prepare.worker.ts";

const preparer = connect<Preparer>(
  () => new Worker(new URL("./prepare.worker.ts", import.meta.url), { type: "module" }),
);

/** What a worker makes ready for drawing. The last answer stays until the next has come, so nothing blinks. */
export function usePrepared<T>(
  request: (preparer: Remote<Preparer>) => Promise<T>,
  dependencies: DependencyList,
): T | undefined {
  const [{ answer, failure }, setOutcome] = useState<{ answer?: T; failure?: Error }>({});
  if (failure) throw failure;
  useEffect(() => {
    let isWanted = true;
    preparer.call(request).then(
      (answer) => isWanted && setOutcome({ answer }),
      (failure) => isWanted && setOutcome({ failure }),
    );
    return () => {
      isWanted = false;
    };
    // biome-ignore lint/correctness/useExhaustiveDependencies: the caller lists them
  }, dependencies);
  return answer;
}

const normals = new WeakMap<Mesh, Float32Array>();

/** Made here and now, unless `useWithNormals` has had them made. */
export const normalsOf = (mesh: Mesh): Float32Array => normals.get(mesh) ?? vertexNormals(mesh);

/** The mesh, once its normals are ready, and until then the one before it. */
export function useWithNormals<M extends Mesh>(mesh: M): M | undefined {
  const last = usePrepared(
    async (worker) => {
      const { positions, indices } = mesh;
      normals.set(mesh, normals.get(mesh) ?? (await worker.normals({ positions, indices })));
      return mesh;
    },
    [mesh],
  );
  return normals.has(mesh) ? mesh : last;
}
