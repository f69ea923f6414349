import { CaptureError } from "../capture/capture.ts";
import { objectIdIn } from "../io/read-glb-objects.ts";

export interface Naming {
  instanceNames: Record<number, string>;
  /** The user's own choice of ids, by the name of a file or a node. */
  assign?: Record<string, number[]>;
}

export interface Assignment {
  /** The instances that it is placed on, a copy each. A caller may set them. */
  ids: number[];
  /** The instances that it may be meant for, where names leave that unclear and `ids` is therefore empty. */
  candidates: number[];
  isNamed: boolean;
}

export function chosenIds(labels: readonly string[], { assign = {} }: Naming): number[] | undefined {
  const label = labels.find((text) => Object.hasOwn(assign, text));
  return label === undefined ? undefined : assign[label];
}

/**
 * The user's choice; or else the id in a label `object-<id>`; or else the one instance with a label as its name.
 * The full name, with its path, only serves the first.
 */
export function idsNamedBy([fullName, ...labels]: readonly string[], naming: Naming): Assignment {
  const ids =
    chosenIds([fullName, ...labels], naming) ??
    labels.flatMap((label) => objectIdIn(label) ?? []).slice(0, 1);
  if (ids.length > 0) return { ids, candidates: [], isNamed: true };
  const instances = Object.entries(naming.instanceNames).filter(
    ([id, name]) => Number(id) > 0 && loose(name),
  );
  const matches = labels.map((label) =>
    instances.flatMap(([id, name]) => (loose(name) === loose(label) ? Number(id) : [])),
  );
  const found = matches.find(({ length }) => length > 0) ?? [];
  return found.length > 1
    ? { ids: [], candidates: found, isNamed: true }
    : { ids: found, candidates: [], isNamed: found.length > 0 };
}

/** Each instance's asset. It refuses an asset with no instance, and an instance with two. */
export function assetsById<T extends Assignment & { name: string }>(
  assets: readonly T[],
  instanceNames: Naming["instanceNames"],
): Map<number, T> {
  const byId = new Map<number, T>();
  const listed = (ids: number[]): string => ids.map((id) => `${id} (${instanceNames[id]})`).join(", ");
  for (const asset of assets) {
    const { name, ids, candidates } = asset;
    if (ids.length === 0) {
      const known = Object.keys(instanceNames).map(Number).filter(Boolean);
      const problem =
        candidates.length > 0
          ? `may be meant for ${listed(candidates)}, but its name does not settle it`
          : "is named for no instance";
      const choice = candidates.length === 0 && known.length > 0 ? ` The capture has ${listed(known)}.` : "";
      throw new CaptureError(`${name} ${problem}. Name it object-<id>, or assign it an id.${choice}`);
    }
    for (const id of new Set(ids)) {
      if (!Number.isInteger(id) || id < 1 || id >= 2 ** 16)
        throw new CaptureError(`${name} has the id ${id}, outside 1 to 65535.`);
      if (byId.has(id))
        throw new CaptureError(`${byId.get(id)?.name} and ${name} are both for instance ${id}. Keep one.`);
      byId.set(id, asset);
    }
  }
  return new Map([...byId].sort(([a], [b]) => a - b));
}

/** `Coffee_Table` and `coffee table` are one name. */
function loose(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "");
}
