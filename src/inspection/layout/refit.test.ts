import { expect, test } from "vitest";
import { mat4, similarityMatrix } from "../../geometry/transform.ts";
import { lastStepOf, layoutHistorySchema, poseAt } from "../../layout/history.ts";
import { alignOn, benchForAssets } from "../../pipeline/align.ts";
import { PRESETS } from "../../pipeline/settings.ts";
import { captureOf } from "../../testing/furnished-capture.ts";
import { gpu, scope } from "../../testing/gpu.ts";
import { chair, crate, film } from "../../testing/layout-scenes.ts";
import { displaced, gapBetween } from "./displacement.ts";
import { recordSnapBack, refit } from "./refit.ts";

test("a placed model snaps back with the others held, and a locked one is never moved", async () => {
  const stack = film([chair, crate]);
  const capture = captureOf(await Promise.all(stack.cameras.map((_, i) => stack.read(i))));
  const models = [chair, crate].map(({ id, mesh, sceneFromObject }) => ({
    name: `${id}`,
    ids: [id],
    mesh,
    origin: [0, 0, 0],
    captureFromFile: mat4.translate(similarityMatrix(sceneFromObject), [0.1, 0, 0]),
    original: {},
  }));
  const [assets, settings] = [{ assets: models, notes: [] }, PRESETS.best];
  const bench = await benchForAssets({ gpu, capture, settings, assets });
  scope.defer(() => bench.dispose());
  const scene = await alignOn(bench, assets, { settings });
  expect(layoutHistorySchema.parse(scene.layout).ids).toEqual([chair.id, crate.id]);
  const [own, other] = scene.objects;

  const history = await recordSnapBack(bench.surveyed, scene, own.id, {
    shift: [0, 0.3, 0.4],
    degrees: 50,
    scale: 1.2,
  });
  expect(layoutHistorySchema.parse(history).ids).toEqual([own.id]);
  const [start, end] = [0, lastStepOf(history)].map((step) =>
    gapBetween(own.mesh, history.home, poseAt(history, own.id, step)),
  );
  expect(start).toEqual({
    metres: expect.closeTo(0.5, 4),
    degrees: expect.closeTo(50, 3),
    scale: expect.closeTo(1.2, 4),
  });
  expect(end).toEqual({
    metres: expect.closeTo(0, 2),
    degrees: expect.closeTo(0, 0),
    scale: expect.closeTo(1, 2),
  });

  const locked = {
    ...own,
    locked: true,
    sceneFromObject: displaced(own.mesh, own.sceneFromObject, { shift: [0, 0, 1] }),
  };
  const refitOf = (ids) => refit(bench.surveyed, { objects: [locked, other], ids, settings });
  expect((await refitOf([own.id, other.id])).poses.map(({ id }) => id)).toEqual([other.id]);
  await expect(refitOf([own.id])).rejects.toThrow(/nothing to fit/);
  expect((await alignOn(bench, assets, { settings, locked: [locked] })).layout.ids).toEqual([other.id]);

  const wished = (wishes) =>
    bench.selected({ ...scene.settings, likenesses: false, objects: { [own.id]: wishes } }, own.id);
  expect((await wished({ anchor: 4, pinned: [0] })).views).toMatchObject({ anchor: 4, helpers: { 0: 0 } });
  await expect(wished({ anchor: 99 })).rejects.toThrow(
    /object 3 cannot be chosen as asked: frame 99 does not show it/,
  );
});
