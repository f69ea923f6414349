import { FolderOpen } from "lucide-react";
import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import type { ConvertedManifest } from "../../flow/packs/converted/manifest.ts";
import { MODELS } from "../../flow/packs/converted/models.ts";
import { fromInput } from "../files/picked-files.ts";
import { FilePicker } from "../panels/file-picker.tsx";
import { packLabel } from "../panels/format.ts";
import { selectSettings, useStudio } from "../state/store.ts";
import {
  chooseViewedPack,
  closePackDialog,
  inspectFolder,
  removePack,
  usePacks,
  viewPack,
} from "./pack-actions.ts";
import { type Capacity, type Demand, demandsOf } from "./pack-fit.ts";

const showModal = (dialog: HTMLDialogElement | null): void => dialog?.showModal();

export function PackDialog({ capacity }: { capacity: Capacity }): ReactNode {
  const { stored, viewed, copied, problem } = usePacks();
  const [preview, setPreview] = useState(useStudio(selectSettings).distilled);
  const demands = viewed ? demandsOf(viewed.pack, capacity, !viewed.files) : [];
  const lack = demands.find(({ lack }) => lack)?.lack;
  const canPreview = Boolean(viewed && MODELS[viewed.pack.kind].isSam3d);
  const listed = [undefined, ...stored, ...(viewed?.files ? [viewed.pack] : [])];
  return createPortal(
    <dialog className="panel packs" ref={showModal} onClose={closePackDialog} aria-labelledby="packs-title">
      <h2 id="packs-title">Model pack</h2>
      <fieldset disabled={copied !== undefined}>
        <ul className="rows">
          {listed.map((pack) => (
            <PackRow key={pack?.id ?? ""} pack={pack} isViewed={pack?.id === viewed?.pack.id} />
          ))}
        </ul>
        <FilePicker input={{ webkitdirectory: "" }} onPick={(files) => inspectFolder(fromInput(files))}>
          <FolderOpen /> Add a pack's folder
        </FilePicker>
        {viewed ? (
          <Demands demands={demands} />
        ) : (
          <p className="quiet">
            <code>roomwright pack</code> converts SAM 3D Objects or TRELLIS to a pack. It is kept in this
            browser, and not uploaded.
          </p>
        )}
        {lack && (
          <p className="problem">
            {lack} Run <code>roomwright reconstruct --pack</code>, and open the project that it writes.
          </p>
        )}
        {canPreview && !lack && (
          <label className="row">
            <input type="checkbox" checked={preview} onChange={({ target }) => setPreview(target.checked)} />
            Preview: 4 distilled steps in place of 25
          </label>
        )}
        {problem && (
          <p className="problem" role="alert">
            {problem}
          </p>
        )}
        {copied !== undefined && <progress aria-label="Copying the pack" value={copied} />}
        <div className="row">
          {viewed && !viewed.files && (
            <button type="button" className="plain" onClick={() => removePack(viewed.pack.id)}>
              Remove
            </button>
          )}
          <span className="spacer" />
          <button type="button" onClick={closePackDialog}>
            Close
          </button>
          <button
            type="button"
            className="primary"
            disabled={Boolean(lack)}
            onClick={() => chooseViewedPack(canPreview && preview)}
          >
            {viewed?.files ? "Keep and use" : "Use"}
          </button>
        </div>
      </fieldset>
    </dialog>,
    document.body,
  );
}

function PackRow({ pack, isViewed }: { pack?: ConvertedManifest; isViewed: boolean }): ReactNode {
  return (
    <li>
      <button type="button" aria-pressed={isViewed} onClick={() => isViewed || viewPack(pack)}>
        <span className="name">{pack?.name ?? packLabel("")}</span>
        {pack && <span className="quiet">{packLabel(pack.id)}</span>}
        {pack && <span className="tag">{pack.precision}</span>}
      </button>
    </li>
  );
}

function Demands({ demands }: { demands: Demand[] }): ReactNode {
  return (
    <table className="pack-figures">
      <thead>
        <tr>
          <td />
          <th>It needs</th>
          <th>This browser</th>
        </tr>
      </thead>
      <tbody>
        {demands.map(({ name, needs, has, lack }) => (
          <tr key={name} className={lack && "problem"}>
            <th>{name}</th>
            <td>{needs}</td>
            <td>{has}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
