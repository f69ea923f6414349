import { expect, test } from "vitest";
import { canPlace, nextInstance, problemOf, withAdded } from "./assignment.ts";

const model = (name, ids, candidates = []) => ({ name, ids, candidates });

test("a model waits for an instance of its own", () => {
  const models = [
    model("a.glb", [1, 2]),
    model("b.obj", [2]),
    model("c.ply", [], [3, 4]),
    model("d.ply", []),
  ];
  expect(models.map((one) => problemOf(one, models))).toEqual([
    expect.stringContaining("b.obj is on instance 2"),
    expect.stringContaining("a.glb is on instance 2"),
    expect.stringContaining("instance 3 or 4"),
    expect.stringContaining("no instance"),
  ]);
  expect([[], models.slice(0, 1), models.slice(0, 2)].map(canPlace)).toEqual([false, true, false]);
});

test("a file given again replaces itself, but not a namesake that was assigned", () => {
  const added = [model("sofa.obj", [1]), model("mesh.glb", [])];
  const assigned = model("mesh.glb", [2]);
  expect(withAdded([model("sofa.obj", [1]), assigned], added)).toEqual([assigned, ...added]);
});

test("a copy goes to a free instance, and to a namesake first", () => {
  const instances = new Map(["table", "chair", "chair", "chair"].map((name, i) => [i + 1, name]));
  const next = (ids) => nextInstance(model("a", ids), [model("a", ids), model("b", [3])], instances);
  expect([next([2]), next([2, 4]), next([2, 4, 1])]).toEqual([4, 1, undefined]);
});
