import fc from "fast-check";
import { expect, test } from "vitest";
import { relatePlanes } from "./relate-planes.ts";

/** A square metre that runs along x, and rises at `degrees` from its edge at z = 0. */
function panel(x, degrees, y = 0) {
  const [sin, cos] = [Math.sin, Math.cos].map((f) => f((degrees * Math.PI) / 180));
  const corners = [0, 1, 3, 2].map((i) => [x + (i >> 1), y + (i & 1) * sin, (i & 1) * cos]);
  return { normal: [0, cos, -sin], corners, area: 1 };
}
const anomaliesBeside = (other) => relatePlanes([panel(0, 0), other], 1).planes[0].anomalies;

test("each anomaly answers its own fault", () => {
  const sound = anomaliesBeside(panel(0, 90));
  expect([sound.neighbourhood, sound.geometry]).toEqual([0.1, expect.closeTo(0.1)]);
  expect(anomaliesBeside(panel(0, 70))).toEqual({ ...sound, geometry: 1 });
  expect(anomaliesBeside(panel(0, 90, 0.4))).toEqual({ ...sound, connectivity: 1, neighbourhood: 1 });
  expect(sound.connectivity).toBeLessThan(0.7);
});

test("the tree of a row of panels is the row, whatever their order, with a path's betweenness", () => {
  const holds = fc.property(fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 }), (places) => {
    const { tree, planes } = relatePlanes(
      places.map((place) => panel(place * 1.1, 0)),
      1,
    );
    expect(tree.map(([a, b]) => Math.abs(places[a] - places[b]))).toEqual([1, 1, 1, 1, 1]);
    expect(planes.map(({ betweenness }) => betweenness)).toEqual(
      places.map((place) => (place * (5 - place)) / 10),
    );
  });
  fc.assert(holds, { seed: 1, numRuns: 20 });
});
