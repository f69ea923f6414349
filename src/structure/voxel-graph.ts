import type { Voxel } from "./voxel-table.ts";

/** Voxels, and which of them touch by a face, an edge or a corner. */
export class VoxelGraph<Node extends { cell: number[] } = Voxel> {
  readonly #neighbours = new Map<Node, Node[]>();

  constructor(voxels: readonly Node[]) {
    const byKey = new Map(voxels.map((voxel) => [cellKey(voxel.cell), voxel]));
    const steps = Array.from({ length: 27 }, (_, i) =>
      cellKey([1, 3, 9].map((n) => (Math.floor(i / n) % 3) - 1)),
    );
    for (const [key, voxel] of byKey) {
      const around: Node[] = [];
      for (const step of steps) {
        const other = step && byKey.get(key + step);
        if (other) around.push(other);
      }
      this.#neighbours.set(voxel, around);
    }
  }

  neighbours(voxel: Node): readonly Node[] {
    return this.#neighbours.get(voxel) ?? [];
  }

  /** The connected groups among `voxels`, where only pairs that `joins` accepts are connected. */
  components(voxels: readonly Node[], joins: (a: Node, b: Node) => boolean = () => true): Node[][] {
    const left = new Set(voxels);
    const groups: Node[][] = [];
    for (const first of left) {
      left.delete(first);
      const group = [first];
      for (const voxel of group) {
        for (const other of this.neighbours(voxel))
          if (joins(voxel, other) && left.delete(other)) group.push(other);
      }
      groups.push(group);
    }
    return groups;
  }

  /** `seeds` and all that they reach through voxels that `admits` accepts, unless that is more than `most`. */
  spread(seeds: readonly Node[], admits: (voxel: Node) => boolean, most: number): Node[] | undefined {
    const reached = new Set(seeds);
    for (const voxel of reached) {
      for (const other of this.neighbours(voxel)) if (admits(other)) reached.add(other);
      if (reached.size > most) return undefined;
    }
    return [...reached];
  }
}

/** Linear in the cell, and small enough to stay a 32-bit integer within the table's grid. */
export function cellKey([x, y, z]: readonly number[]): number {
  return x + 2048 * (y + 512 * z);
}

/** The same for all voxels above one another. */
export function columnOf({ cell: [x, , z] }: Voxel): number {
  return cellKey([x, 0, z]);
}
