import { ID_COUNT, renumber } from "../frames/renumber.ts";
import { boundsOf, boxCentre, boxSize } from "../geometry/box.ts";
import { mat4, vec3 } from "../geometry/transform.ts";
import type { Asset } from "./open-assets.ts";
import type { Surveyed } from "./survey-capture.ts";

/** How unlike an asset and its object may be: the gap between them in diagonals, and the log of their sizes' ratio, as one length. */
const MAX_MISMATCH = 0.7;

/**
 * Without masks, the objects' ids are Roomwright's own, and a user's may mean others. If half of the assets stand on an
 * object that was found, each such object takes its asset's id, and the rest become background.
 */
export async function matchByPlace(
  surveyed: Surveyed,
  assets: ReadonlyMap<number, Asset>,
): Promise<Surveyed | undefined> {
  const { stack, survey, sightings } = surveyed;
  const boxes = sightings.map(({ points }) => boundsOf(points));
  const pairs = [...assets].flatMap(([id, { name, mesh, origin, captureFromFile }]) => {
    const size = vec3.length(boxSize(boundsOf(mesh.positions)));
    // A file of one object about its own origin was never placed, whatever happens to stand there.
    if (!name.includes("#") && vec3.length(origin) < size / 2) return [];
    const centre = vec3.transformMat4(origin, mat4.multiply(survey.sceneFromCapture, captureFromFile));
    return boxes.map((box, i) => ({
      id,
      found: sightings[i].id,
      mismatch: Math.hypot(
        vec3.distance(centre, boxCentre(box)) / size,
        Math.log(vec3.length(boxSize(box)) / size) / 2,
      ),
    }));
  });
  const newIds = new Uint32Array(ID_COUNT);
  const matched = new Set<number>();
  for (const { id, found } of pairs
    .filter(({ mismatch }) => mismatch < MAX_MISMATCH)
    .sort((a, b) => a.mismatch - b.mismatch)) {
    if (newIds[found] || matched.has(id)) continue;
    newIds[found] = id;
    matched.add(id);
  }
  if (matched.size * 2 < assets.size) return undefined;

  await renumber(stack, (id) => newIds[id]);
  const note =
    "The capture has no masks, so each asset is fitted to the object that was found where it stands.";
  return {
    ...surveyed,
    survey: {
      ...survey,
      points: { ...survey.points, ids: survey.points.ids.map((id) => newIds[id]) },
      notes: [...survey.notes, note],
    },
    sightings: sightings
      .flatMap((sighting) => (newIds[sighting.id] ? { ...sighting, id: newIds[sighting.id] } : []))
      .sort((a, b) => a.id - b.id),
  };
}
