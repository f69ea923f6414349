import { useThree } from "@react-three/fiber";
import { type ReactNode, useLayoutEffect } from "react";
import { type BufferGeometry, Color, InstancedMesh, type Material, Matrix4 } from "three/webgpu";
import type { Vec3 } from "../../geometry/transform.ts";
import { useDisposable } from "../viewport/use-disposable.ts";

export interface Instance {
  at: Vec3;
  colour: Color;
}

interface InstancesProps {
  instances: readonly Instance[];
  geometry: BufferGeometry;
  material: Material;
  /** Room for so many, so that a changing list compiles no new shader. */
  capacity: number;
  renderOrder?: number;
}

/** Copies of one shape, each with its place and colour. */
export function Instances({
  instances,
  geometry,
  material,
  capacity,
  renderOrder,
}: InstancesProps): ReactNode {
  const mesh = useDisposable(() => {
    const made = new InstancedMesh(geometry, material, capacity);
    made.setColorAt(0, new Color());
    return Object.assign(made, { frustumCulled: false });
  }, [geometry, material, capacity]);
  const invalidate = useThree(({ invalidate }) => invalidate);
  useLayoutEffect(() => {
    const matrix = new Matrix4();
    mesh.count = Math.min(instances.length, capacity);
    for (const [i, { at, colour }] of instances.slice(0, capacity).entries()) {
      mesh.setMatrixAt(i, matrix.makeTranslation(at[0], at[1], at[2]));
      mesh.setColorAt(i, colour);
    }
    for (const attribute of [mesh.instanceMatrix, mesh.instanceColor])
      if (attribute) attribute.needsUpdate = true;
    invalidate();
  }, [mesh, instances, capacity, invalidate]);
  return <primitive object={mesh} visible={instances.length > 0} renderOrder={renderOrder ?? 0} />;
}
