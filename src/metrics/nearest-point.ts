import { BufferAttribute, BufferGeometry, Vector3 } from "three";
import { PointsBVH } from "three-mesh-bvh";

/** A search for the nearest of some packed points. */
export function nearestAmong(points: Float32Array): (to: Vector3) => Vector3 {
  const tree = new PointsBVH(new BufferGeometry().setAttribute("position", new BufferAttribute(points, 3)));
  return (to) => {
    const nearest = new Vector3();
    let least = Infinity;
    tree.shapecast({
      boundsTraverseOrder: (box) => box.distanceToPoint(to),
      intersectsBounds: (_box, _isLeaf, distance = 0) => distance < least,
      intersectsPoint: (point) => {
        const distance = point.distanceTo(to);
        if (distance >= least) return;
        least = distance;
        nearest.copy(point);
      },
    });
    return nearest;
  };
}
