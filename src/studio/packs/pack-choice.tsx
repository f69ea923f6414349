import type { ReactNode } from "react";
import { packLabel } from "../panels/format.ts";
import { selectSettings, useStudio } from "../state/store.ts";
import { openPackDialog, restorePacks, usePacks } from "./pack-actions.ts";
import { PackDialog } from "./pack-dialog.tsx";
import "./packs.css";

// A private window may have no file system, and then has only the built-in pack.
void restorePacks().catch(() => {});

/** A button that names the model which generates, and opens the choice of another. */
export function PackChoice(): ReactNode {
  const { pack, distilled } = useStudio(selectSettings);
  const name = usePacks(({ stored }) => stored.find(({ id }) => id === pack)?.name) ?? packLabel(pack);
  const capacity = usePacks(({ capacity }) => capacity);
  return (
    <>
      <button type="button" className="pack-choice" aria-label="Model pack" onClick={openPackDialog}>
        <span>{distilled ? `${name}, preview` : name}</span>
      </button>
      {capacity && <PackDialog capacity={capacity} />}
    </>
  );
}
