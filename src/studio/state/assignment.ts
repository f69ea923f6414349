import type { Model } from "../engine/model.ts";

/** Why a model cannot be placed yet. */
export function problemOf(model: Model, all: readonly Model[]): string | undefined {
  const { ids, candidates } = model;
  if (ids.length === 0) {
    return candidates.length > 0
      ? `It may be meant for instance ${candidates.join(" or ")}. Choose.`
      : "Its name fits no instance. Choose one.";
  }
  for (const id of ids) {
    const rival = all.find((other) => other !== model && other.ids.includes(id));
    if (rival) return `${rival.name} is on instance ${id} too. Move or remove one.`;
  }
  return undefined;
}

export const canPlace = (models: readonly Model[]): boolean =>
  models.length > 0 && models.every((model) => !problemOf(model, models));

/** A file that is given again replaces itself. One that was assigned otherwise may be a namesake, and stays. */
export function withAdded(models: readonly Model[], added: readonly Model[]): Model[] {
  const isReplaced = ({ name, ids }: Model): boolean =>
    added.some((other) => other.name === name && other.ids.join() === ids.join());
  return [...models.filter((model) => !isReplaced(model)), ...added];
}

/** Where a further copy goes at first: on a free instance, and one of the same name if there is any. */
export function nextInstance(
  { ids }: Model,
  all: readonly Model[],
  instances: ReadonlyMap<number, string>,
): number | undefined {
  const free = [...instances.keys()].filter((id) => !all.some((model) => model.ids.includes(id)));
  return free.find((id) => instances.get(id) === instances.get(ids[0])) ?? free[0];
}
