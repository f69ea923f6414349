import fc from "fast-check";
import { beforeEach, expect, test } from "vitest";
import { PRESETS } from "../../pipeline/settings.ts";
import { resultSources } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";
import { carryEdits } from "./carry-edits.ts";
import { attachToObject, deleteObject, editObject, restoreObject, toggleHidden } from "./edits.ts";
import { commit, redo, undo, useHistory } from "./history.ts";

const source = { name: "room" };
const at = (x) => ({ rotation: [0, 0, 0, 1], scale: 1, translation: [x, 0, 0] });
const shown = () => useStudio.getState().shown;
const object = (id, result = shown()) => result.objects.find((other) => other.id === id);

/** Each of `made` is an object's `madeFrom`. */
function resultOf(made, from = source) {
  const objects = made.map((madeFrom, i) => ({
    id: i + 1,
    name: "thing",
    madeFrom,
    mesh: {},
    sceneFromObject: at(0),
  }));
  const result = { survey: {}, objects, leftOut: [], settings: PRESETS.best, adapter: "one" };
  resultSources.set(result, from);
  return result;
}

function rerun(made, from) {
  const { results } = useStudio.getState();
  const result = carryEdits(resultOf(made, from), shown(), results);
  commit("Run", [...results, result], result);
}

beforeEach(() => {
  const first = resultOf(["a", "b", "c"]);
  useStudio.setState({ results: [first], shown: first, unsaved: [], source });
});

test("any edits and runs can be undone to the start, and redone to the end", () => {
  const id = fc.integer({ min: 1, max: 3 });
  const steps = fc.array(fc.tuple(fc.nat(5), id), { maxLength: 12 });
  fc.assert(
    fc.property(steps, (chosen) => {
      const start = useStudio.getState().results;
      for (const [kind, id] of chosen) {
        const rename = () => editObject(id, { name: `name ${kind}` }, "Rename");
        const move = () => editObject(id, { sceneFromObject: at(id) }, "Move");
        [rename, move, toggleHidden, deleteObject, restoreObject, () => rerun(["a", `b${id}`, "c"])][kind](
          id,
        );
      }
      const end = useStudio.getState();
      for (const _ of chosen) undo();
      expect(useStudio.getState().results).toBe(start);
      for (const _ of chosen) redo();
      expect([useStudio.getState().results === end.results, shown() === end.shown]).toEqual([true, true]);
      for (const _ of chosen) undo();
    }),
    { seed: 3, numRuns: 40 },
  );
});

test("a new run keeps names, deletions and locked objects, and a pose only while its mesh lasts", () => {
  const first = shown();
  editObject(1, { sceneFromObject: at(1) }, "Move");
  editObject(1, { name: "lamp" }, "Rename");
  editObject(2, { locked: true }, "Lock");
  deleteObject(3);
  rerun(["a", "b2", "c2"]);
  expect(shown().objects).toMatchObject([
    { name: "lamp", sceneFromObject: at(1) },
    { madeFrom: "b", locked: true },
  ]);
  expect([object(1).mesh === object(1, first).mesh, shown().survey === first.survey]).toEqual([true, true]);
  rerun(["a2", "b2", "c2"]);
  expect(object(1)).toMatchObject({ name: "lamp", sceneFromObject: at(0) });
  restoreObject(3);
  expect(useStudio.getState().results.map((result) => object(3, result).madeFrom)).toEqual(["c", "c2", "c2"]);
});

test("edits do not pass to a run with other masks, where an id may mean another thing", () => {
  deleteObject(1);
  rerun(["x", "y"], { name: "corrected" });
  editObject(2, { name: "new" }, "Rename");
  const [before, after] = useStudio.getState().results;
  expect([object(2, before).name, after.objects.map(({ name }) => name)]).toEqual([
    "thing",
    ["thing", "new"],
  ]);
});

test("a record outlasts undo, and other work starts a new history", () => {
  toggleHidden(1);
  attachToObject(2, { trace: "steps" });
  undo();
  expect([object(1).hidden, object(2).trace]).toEqual([undefined, "steps"]);
  useStudio.setState({ results: [resultOf(["z"])] });
  expect(useHistory.getState()).toEqual({ past: [], future: [] });
});
