import type { Vec3 } from "../../geometry/transform.ts";
import type { Edit } from "../../segmentation/mask-editor.ts";
import type { Click, Stroke } from "../../segmentation/selection.ts";
import { useStudio } from "../state/store.ts";
import { select, useView } from "../state/view.ts";
import { type Tool, useCorrection } from "./correction-state.ts";
import { type Api, refresh, showFrame, work } from "./editor-session.ts";

/** Each holds every frame's masks, in a megabyte or so. */
const MAX_UNDO = 100;
const FAILURE = "The edit could not be made";

const { getState, setState } = useCorrection;

export const applyEdit = (edit: Edit): Promise<void> =>
  work("Editing every frame", FAILURE, (api) => commit(api, edit));

/** The present tool, at a pixel or at a point of the 3D view. With `extend`, Add gives to the selected object. */
export function clickAt(place: Click | Vec3, extend: boolean): Promise<void> {
  const { tool, segmenter } = getState();
  const doing =
    { select: "Selecting", add: segmenter && "Outlining" }[tool as string] ?? "Editing every frame";
  return work(doing, FAILURE, async (api) => {
    const at = "frame" in place ? place : await api.clickOn(place);
    if (at.frame !== getState().frame) await showFrame(at.frame);
    const edit = editFor(tool, at, await api.idAt(at), extend);
    if (edit) await commit(api, edit);
  });
}

export function strokeWith(kind: "paint" | "erase", stroke: Stroke): Promise<void> {
  // The stroke before this one may be about to make the object that it goes on with.
  return work("Editing every frame", FAILURE, (api) =>
    commit(api, { kind, stroke, id: useView.getState().selected }),
  );
}

export function deleteSelected(): void {
  const { selected } = useView.getState();
  if (selected !== undefined) void applyEdit({ kind: "delete", id: selected });
}

/** One step back, or forward again. */
export function travel(steps: -1 | 1): Promise<void> {
  return work(steps < 0 ? "Undoing" : "Redoing", FAILURE, async (api) => {
    const { draft } = useStudio.getState();
    const corrections = draft?.history[draft.at + steps];
    if (!corrections) return;
    await api.restore(corrections);
    useStudio.setState({ draft: { ...draft, at: draft.at + steps } });
    await refresh(api);
  });
}

/** A click that only selects, or that begins a merge or a split, gives no edit. */
function editFor(tool: Tool, at: Click, id: number, extend: boolean): Edit | undefined {
  const [{ selected }, { firstClick }] = [useView.getState(), getState()];
  if (tool === "add") return { kind: "add", at, id: extend ? selected : undefined };
  if (tool === "merge" && id && selected && id !== selected) return { kind: "merge", id, into: selected };
  if (tool === "split") {
    setState({ firstClick: id && !firstClick ? at : undefined });
    if (firstClick) return { kind: "split", at: [firstClick, at] };
  }
  select(id || undefined);
  return undefined;
}

async function commit(api: Api, edit: Edit): Promise<void> {
  const id = await api.edit(edit);
  const corrections = await api.read();
  useStudio.setState(({ draft }) => {
    const history = [...(draft?.history.slice(0, draft.at + 1) ?? []), corrections].slice(-MAX_UNDO - 1);
    return { draft: { ...draft, history, at: history.length - 1 } };
  });
  select(id);
  await refresh(api);
}
