import { expose, transfer } from "comlink";
import { vertexNormals } from "../../../geometry/vertex-normals.ts";
import { pointTriangles } from "./point-triangles.ts";
import { splatArrays } from "./splat-arrays.ts";

function buffersIn(value: unknown): ArrayBuffer[] {
  if (ArrayBuffer.isView(value)) return [value.buffer as ArrayBuffer];
  return value instanceof Object ? Object.values(value).flatMap(buffersIn) : [];
}

/** Its answers are handed over, since the page would have to copy them out. */
function handing<Args extends unknown[], Answer>(make: (...args: Args) => Answer): (...args: Args) => Answer {
  return (...args) => {
    const answer = make(...args);
    return transfer(answer, buffersIn(answer));
  };
}

const preparer = {
  normals: handing(vertexNormals),
  points: handing(pointTriangles),
  splats: handing(splatArrays),
};

export type Preparer = typeof preparer;
expose(preparer);
