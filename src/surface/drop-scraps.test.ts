import { SphereGeometry } from "three";
import { mergeVertices } from "three/addons/utils/BufferGeometryUtils.js";
import { expect, test } from "vitest";
import { mergeMeshes } from "../geometry/mesh.ts";
import { dropScraps } from "./drop-scraps.ts";

function ball(radius, x, segments) {
  const sphere = new SphereGeometry(radius, segments, segments).translate(x, 0, 0);
  const { attributes, index } = mergeVertices(sphere.deleteAttribute("uv").deleteAttribute("normal"));
  const positions = attributes.position.array;
  return { positions, colors: new Uint8Array(positions.length), indices: Uint32Array.from(index.array) };
}

test("a loose part within the body's box stays, and a scrap beside it and a sealed cavity go", () => {
  const kept = [ball(0.3, -1, 24), ball(0.3, 1, 24), ball(0.1, 0, 6)];
  const cavity = ball(0.1, 1, 6);
  const mesh = mergeMeshes([...kept, ball(0.1, 2, 6), { ...cavity, indices: cavity.indices.reverse() }]);
  const measured = new Uint8Array(mesh.positions.length / 3).fill(1);
  expect(dropScraps({ ...mesh, measured }).indices.length).toBe(mergeMeshes(kept).indices.length);
  expect(dropScraps({ ...mesh, measured }, "open").indices.length).toBe(mesh.indices.length);
});
