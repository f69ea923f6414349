import { sort } from "d3-array";
import type { SceneObject } from "../../pipeline/scene.ts";
import { surveyKey } from "../../pipeline/settings.ts";
import type { Result } from "../engine/model.ts";
import { isSameObject } from "../state/preview.ts";
import { resultSources, revised } from "../state/sources.ts";
import { type RunRequest, useStudio } from "../state/store.ts";

/** The result on view, if the request's survey will be the same as its own. */
export function earlierSurvey({ source, settings, models }: RunRequest): Result | undefined {
  const { shown } = useStudio.getState();
  const isSame = shown && resultSources.get(shown) === source && shown.models === models;
  return isSame && surveyKey(shown.settings) === surveyKey(settings) ? shown : undefined;
}

/**
 * A new run with the user's edits of the last. What it has in common with any earlier run is shared, not copied,
 * so the viewport and the autosave see only what changed.
 */
export function carryEdits(fresh: Result, last: Result, earlier: readonly Result[]): Result {
  const source = resultSources.get(fresh);
  if (resultSources.get(last) !== source) return fresh;
  const alike = earlier.filter(
    (result) =>
      resultSources.get(result) === source &&
      result.models === fresh.models &&
      result.adapter === fresh.adapter &&
      surveyKey(result.settings) === surveyKey(fresh.settings),
  );
  const known = alike.flatMap(({ objects }) => objects);
  const edited = new Map([...last.objects, ...(last.deleted ?? [])].map((object) => [object.id, object]));
  // The two presets' scene frames differ by the poses' refinement, so a pose holds only under the same survey.
  const keepsPoses = alike.includes(last);
  const carry = (object: SceneObject): SceneObject => {
    const before = edited.get(object.id);
    if (before && keepsPoses && (before.locked || (before.moved && isSameObject(before, object))))
      return before;
    const twin = known.find((other) => isSameObject(other, object));
    return {
      ...(twin ? { ...twin, ...object, mesh: twin.mesh } : object),
      ...(before && { name: before.name, hidden: before.hidden, physics: before.physics }),
      locked: undefined,
      moved: undefined,
      refit: undefined,
    };
  };
  const lost = keepsPoses
    ? last.objects.filter(({ id, locked }) => locked && !fresh.objects.some((object) => object.id === id))
    : [];
  const all = sort([...fresh.objects.map(carry), ...lost], ({ id }) => id);
  const isDeleted = ({ id }: SceneObject): boolean => Boolean(last.deleted?.some((other) => other.id === id));
  const sameShell = alike.find(
    ({ shell, settings }) => shell && settings.triangles === fresh.settings.triangles,
  );
  return revised(fresh, {
    objects: all.filter((object) => !isDeleted(object)),
    deleted: all.filter(isDeleted),
    rulers: keepsPoses ? last.rulers : undefined,
    ...(!fresh.models && alike[0] && { survey: alike[0].survey }),
    ...(fresh.shell && sameShell && { shell: sameShell.shell }),
  });
}
