import { Crosshair, FilePlus, Images } from "lucide-react";
import { type ReactNode, useMemo } from "react";
import { fromInput } from "../files/picked-files.ts";
import { canPlace } from "../state/assignment.ts";
import { openModelFiles } from "../state/file-actions.ts";
import { useModels } from "../state/models.ts";
import { placeModels } from "../state/run-actions.ts";
import { selectContent, selectModels, selectSource, useStudio } from "../state/store.ts";
import { exportViews, useViewsExport } from "../state/views-export.ts";
import { FilePicker } from "./file-picker.tsx";
import { countLabel } from "./format.ts";
import { ModelRow } from "./model-row.tsx";
import { Section } from "./parts.tsx";

const ACCEPT = ".glb,.gltf,.bin,.obj,.mtl,.ply,.png,.jpg,.jpeg,.webp,.zip";

/** The way out to another generator, and the way back in with its results. */
export function ModelList(): ReactNode {
  const hasFrames = useStudio((studio) => Boolean(selectSource(studio)));
  const exporting = useViewsExport(({ running }) => Boolean(running));
  const { models, instanceNames } = useModels();
  const instances = useInstances(instanceNames);
  if (!hasFrames) return null;
  return (
    <Section title="Your models" aside={models.length || undefined}>
      {models.length === 0 ? (
        <p className="quiet">Drop meshes or splats to have them placed.</p>
      ) : (
        <>
          <ul className="models">
            {models.map((model, i) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: names may repeat, and a row has no state
              <ModelRow key={i} model={model} all={models} instances={instances} />
            ))}
          </ul>
          {[...new Set(models.flatMap(({ notes }) => notes))].map((note) => (
            <p key={note} className="quiet note">
              {note}
            </p>
          ))}
          <PlaceButton />
        </>
      )}
      <FilePicker
        input={{ accept: ACCEPT, multiple: true }}
        title="GLB, glTF, OBJ or PLY, with the files that they refer to"
        onPick={(files) => void openModelFiles(fromInput(files))}
      >
        <FilePlus /> Add models
      </FilePicker>
      <button
        type="button"
        title="Image, mask, point map and camera of each anchor and helper, for another generator"
        disabled={exporting}
        onClick={exportViews}
      >
        <Images /> Export selected views
      </button>
    </Section>
  );
}

function PlaceButton(): ReactNode {
  const { models } = useModels();
  const isOnView = useStudio((studio) => selectModels(studio) === models);
  const running = useStudio(({ run }) => Boolean(run?.controller));
  if (isOnView) return null;
  return (
    <>
      <button
        type="button"
        className="primary"
        disabled={!canPlace(models)}
        onClick={() => placeModels(models)}
      >
        <Crosshair /> Place {countLabel(models.length, "model")}
      </button>
      {running && <p className="quiet">This stops the run that is under way.</p>}
    </>
  );
}

/** Names by id. A capture need not name its instances, or have any before they are found. */
function useInstances(names: Record<number, string>): Map<number, string> {
  const seen = useStudio((studio) => selectContent(studio).survey?.points.ids);
  return useMemo(() => {
    const ids = new Set([...Object.keys(names).map(Number), ...new Set(seen)]);
    ids.delete(0);
    return new Map([...ids].sort((a, b) => a - b).map((id) => [id, names[id] ?? ""]));
  }, [names, seen]);
}
