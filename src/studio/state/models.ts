import { create } from "zustand";
import type { Model, OpenedModels } from "../engine/model.ts";
import type { Source } from "../engine/source.ts";
import { withAdded } from "./assignment.ts";
import { originalOf } from "./sources.ts";
import { selectSource, useStudio } from "./store.ts";

const NONE: OpenedModels = { models: [], instanceNames: {} };

/** By capture, since one that fails to run gives way to the last again. */
const useModelSets = create<{ sets: Map<Source | undefined, OpenedModels> }>(() => ({ sets: new Map() }));

/** The models that were given for the capture on view. */
export function useModels(): OpenedModels {
  const source = useStudio(selectSource);
  return useModelSets(({ sets }) => sets.get(originalOf(source)) ?? NONE);
}

/** Gives all of the capture's models. */
export function addModels(source: Source, added: OpenedModels): Model[] {
  const models = withAdded(modelsOf(source).models, added.models);
  setModels(source, { ...added, models });
  return models;
}

export function assignModel(model: Model, ids: number[]): void {
  changeModels((models) => models.map((other) => (other === model ? { ...model, ids } : other)));
}

export function removeModel(model: Model): void {
  changeModels((models) => models.filter((other) => other !== model));
}

function changeModels(change: (models: Model[]) => Model[]): void {
  const source = selectSource(useStudio.getState());
  const set = modelsOf(source);
  setModels(source, { ...set, models: change(set.models) });
}

export const onModelsChange = useModelSets.subscribe;

export function modelsOf(source?: Source): OpenedModels {
  return useModelSets.getState().sets.get(originalOf(source)) ?? NONE;
}

export function setModels(source: Source | undefined, set = NONE): void {
  useModelSets.setState(({ sets }) => {
    const kept = [...sets].filter(([other]) => other === originalOf(useStudio.getState().source));
    return { sets: new Map(kept).set(originalOf(source), set) };
  });
}
