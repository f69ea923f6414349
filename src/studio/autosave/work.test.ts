import { expect, test } from "vitest";
import { fullProject } from "../../testing/full-project.ts";
import { editObject } from "../editing/edits.ts";
import { undo } from "../editing/history.ts";
import { resultSources } from "../state/sources.ts";
import { useStudio } from "../state/store.ts";
import { giveCapture, projectOf, showProject, workOf } from "./work.ts";

const capture = { name: "room", files: [] };
const held = () => projectOf(workOf(useStudio.getState()));

test.each([undefined, capture])("the studio gives back all of a project (capture: %s)", (source) => {
  showProject(fullProject(), source);
  expect(held()).toEqual(fullProject());
});

test("a capture that comes later reaches every run with its own corrections, also after an undo", () => {
  const project = fullProject();
  showProject(project);
  editObject(3, { name: "seat" }, "Rename");
  giveCapture(capture);
  undo();
  const { results, source } = useStudio.getState();
  expect(source).toBe(capture);
  expect(resultSources.get(results[1])).toEqual({ ...capture, corrections: project.corrections });
  expect(held()).toEqual(fullProject());
});

test("a run that is under way is kept once it has a new object, with the user's name for it", () => {
  const [first] = fullProject().runs;
  const [object] = first.objects;
  showProject({ runs: [first], shown: 0 }, capture);
  editObject(3, { name: "seat", locked: false }, "Rename");
  const showRun = (...objects) => {
    const preview = { survey: first.survey, objects, leftOut: [] };
    useStudio.setState({ run: { source: capture, settings: { ...first.settings, seed: 6 }, preview } });
  };
  const waiting = { id: 8, name: "lamp", anchor: 0, helpers: [] };
  showRun(object, waiting);
  expect(held().runs).toHaveLength(1);
  showRun({ ...object, mesh: { ...object.mesh }, madeFrom: undefined }, waiting);
  expect(held()).toMatchObject({ shown: 1, runs: [{}, { unfinished: true, objects: [{ name: "seat" }] }] });
});
