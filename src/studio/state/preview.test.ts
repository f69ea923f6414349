import { expect, test } from "vitest";
import { tinyScene } from "../../testing/tiny-scene.ts";
import { EMPTY_PREVIEW, withEvent } from "./preview.ts";

const [first, second] = tinyScene().objects;
const selected = [first, second]
  .map(({ id, name, anchor, helpers }) => ({ type: "selected", object: { id, name, anchor, helpers } }))
  .reduce(withEvent, EMPTY_PREVIEW);

test("an object keeps its place in the list when its shape arrives", () => {
  const { objects } = withEvent(selected, { type: "object", object: first });
  expect(objects).toEqual([first, selected.objects[1]]);
});

test("layout moves an object and keeps its mesh", () => {
  const sceneFromObject = { ...first.sceneFromObject, scale: 3 };
  const { objects } = [
    { type: "object", object: first },
    { type: "layout", iteration: 0, loss: 1, poses: [{ id: first.id, sceneFromObject }] },
  ].reduce(withEvent, selected);
  expect(objects[0].sceneFromObject).toEqual(sceneFromObject);
  expect(objects[0].mesh).toBe(first.mesh);
  expect(objects[1].sceneFromObject).toBeUndefined();
});

test("an object that is left out leaves the list", () => {
  const object = { id: first.id, name: first.name, reason: "It is empty." };
  expect(withEvent(selected, { type: "leftOut", object })).toMatchObject({
    objects: [{ id: second.id }],
    leftOut: [object],
  });
});

test("progress changes nothing that the viewport draws", () => {
  expect(withEvent(selected, { type: "progress", stage: "generate", fraction: 0.5 }).objects).toBe(
    selected.objects,
  );
});
