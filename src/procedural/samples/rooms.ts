import type { Mesh } from "../../geometry/mesh.ts";
import type { Vec3 } from "../../geometry/transform.ts";
import { SIDES } from "../parts.ts";
import { bookcase, chest, plankTable, roundTable } from "./cabinets.ts";
import type { SampleKey } from "./catalogue.ts";
import { borderedRug, curtainedWindow, door, interior, print, roundRug } from "./interior.ts";
import { monitor, pottedTree, shadedLamp, succulent, vase } from "./ornaments.ts";
import { PAINT } from "./palette.ts";
import { bench, deskChair, diningChair, doubleBed, pouffe, settee } from "./seats.ts";

/** Its mesh has its base at y = 0 and faces +Z, until it is turned and moved. */
export type Piece = [name: string, mesh: Mesh, at: Vec3, turn?: number];

/** Each is composed to be seen from the corner at +X and +Z, so tall pieces stand by the other two walls. */
export interface RoomPlan {
  size: Vec3;
  shell: Mesh;
  pieces: Piece[];
}

const QUARTER = Math.PI / 2;
const { blush, brass, chalk, charcoal, clay, forest, linen, mist, mustard, navy, oak, olive } = PAINT;
const { rust, sage, sand, slate, teak, teal, walnut } = PAINT;

function living(): RoomPlan {
  const size = [4.4, 2.5, 3.8];
  const prints = [
    print([0.62, 0.8], [-0.2, 1.2], [mustard, rust, blush, chalk]),
    print([0.62, 0.8], [0.56, 1.2], [rust, teal, mist, chalk]),
  ];
  const walls = [
    { color: sage, hung: prints },
    { color: linen, hung: [curtainedWindow(1.6, -0.15, clay)] },
    { color: linen, hung: [door(-1.2, oak)] },
    { color: linen, hung: [print([0.7, 0.9], [0, 1.1], [rust, navy, mustard, chalk])] },
  ];
  return {
    size,
    shell: interior(size, oak, walls, borderedRug([2.7, 2.1], [0.2, 0.15], [rust, chalk, sand, chalk], sand)),
    pieces: [
      ["sofa", settee(3, teal, [mustard, linen, blush]), [0.2, 0, -1.38]],
      ["coffee table", roundTable(0.46, 0.42, teak, chalk), [0.2, 0, -0.05]],
      ["armchair", settee(1, mustard, [chalk]), [1.28, 0, 0.5], -1.25],
      ["sideboard", chest([1.5, 0.72, 0.42], teak, [[oak, chalk, forest, oak]]), [-1.94, 0, 0.15], QUARTER],
      ["pouffe", pouffe(rust), [-0.55, 0, 0.85]],
      ["floor lamp", shadedLamp(1.55, charcoal), [1.7, 0, -1.45]],
      ["tree", pottedTree(1.5, chalk), [-1.6, 0, -1.32]],
    ],
  };
}

function dining(): RoomPlan {
  const size = [4.4, 2.5, 4];
  const walls = [
    { color: clay, hung: [print([0.8, 0.95], [0.35, 1.15], [mustard, forest, sage, chalk])] },
    { color: linen, hung: [curtainedWindow(1.7, 0, olive)] },
    { color: linen, hung: [door(1, teak)] },
    { color: linen },
  ];
  const chairs = SIDES.flatMap((z) =>
    SIDES.map(
      (x): Piece => [
        "chair",
        diningChair(forest),
        [0.1 + 0.42 * x, 0, 0.3 + 0.6 * z],
        (z + 1) * QUARTER + 0.12 * x * z,
      ],
    ),
  );
  return {
    size,
    shell: interior(size, sand, walls, roundRug(1.4, [0.1, 0.3], [mustard, linen, mustard, linen])),
    pieces: [
      ["table", plankTable([1.7, 0.75, 0.9], oak), [0.1, 0, 0.3]],
      ...chairs,
      ["sideboard", chest([1.8, 0.82, 0.44], walnut, [[teak, linen, linen, teak]]), [0.35, 0, -1.73]],
      ["vase", vase(0.32, navy), [0.1, 0.75, 0.3]],
      ["tree", pottedTree(1.6, linen), [-1.55, 0, -1.38]],
    ],
  };
}

function office(): RoomPlan {
  const size = [4, 2.5, 3.6];
  const walls = [
    { color: mist, hung: [curtainedWindow(1.3, 0.45, chalk)] },
    { color: linen, hung: [print([0.6, 0.78], [-0.75, 1.2], [rust, navy, mist, chalk])] },
    { color: linen, hung: [door(0.9, slate)] },
    { color: linen },
  ];
  return {
    size,
    shell: interior(size, teak, walls, borderedRug([2.3, 1.7], [0.2, 0.2], [navy, linen, navy, linen], mist)),
    pieces: [
      ["desk", plankTable([1.5, 0.74, 0.7], oak), [0.3, 0, -1.35]],
      ["monitor", monitor(), [0.25, 0.74, -1.48]],
      ["desk chair", deskChair(rust), [0.45, 0, -0.45], 2.3],
      ["drawers", chest([0.5, 0.72, 0.5], chalk, [[mist], [slate], [navy]]), [1.5, 0, -1.48]],
      ["bookcase", bookcase([1.1, 1.9, 0.32], oak, 2), [-1.8, 0, -0.85], QUARTER],
      ["armchair", settee(1, navy, [mustard]), [-1.25, 0, 0.85], 1.8],
      ["plant", succulent(1.05, rust), [-0.95, 0, -1.35]],
    ],
  };
}

function bedroom(): RoomPlan {
  const size = [4.4, 2.5, 4];
  const walls = [
    { color: blush, hung: [print([0.6, 0.72], [0.55, 1.42], [mustard, clay, linen, chalk])] },
    { color: linen, hung: [curtainedWindow(1.1, -0.85, sage)] },
    { color: linen, hung: [door(-1.2, oak)] },
    { color: linen },
  ];
  const nightstands = SIDES.map(
    (side): Piece => [
      "nightstand",
      chest([0.46, 0.54, 0.4], teak, [[oak], [chalk]]),
      [0.55 + 1.22 * side, 0, -1.74],
    ],
  );
  return {
    size,
    shell: interior(size, oak, walls, borderedRug([2.8, 2], [0.5, 0.35], [sage, chalk, linen], chalk)),
    pieces: [
      ["bed", doubleBed(forest, linen, rust), [0.55, 0, -0.86]],
      ...nightstands,
      ["lamp", shadedLamp(0.48, brass), [-0.67, 0.54, -1.74]],
      ["wardrobe", chest([1.3, 2, 0.56], teak, [[oak, oak]]), [-1.87, 0, -0.95], QUARTER],
      ["bench", bench(mustard), [0.55, 0, 0.62]],
      ["plant", succulent(1, chalk), [-1.65, 0, 1.4]],
    ],
  };
}

export const ROOM_PLANS: Record<SampleKey, () => RoomPlan> = { living, dining, office, bedroom };
