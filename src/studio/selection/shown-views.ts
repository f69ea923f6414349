import { create } from "zustand";
import type { ObjectViews } from "../../pipeline/scene.ts";
import type { Settings } from "../../pipeline/settings.ts";
import type { Coverage } from "../../selection/coverage.ts";
import type { ViewWishes } from "../../selection/view-wishes.ts";
import { ask } from "../engine/ask.ts";
import { selectContent, selectSettings, showError, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { wishesOf } from "./wish-changes.ts";

/** Wishes that have not been run yet, and the views that they would give. */
interface Draft {
  /** Of the run that they change. */
  settings: Settings;
  wishes: ViewWishes;
  views: ObjectViews;
}

interface ViewsMode {
  draft?: Draft;
  /** How many of the chosen views count, while the choice is replayed. */
  count?: number;
  voxels: boolean;
}

export const useViewsMode = create<ViewsMode>(() => ({ voxels: true }));

useView.subscribe(({ selected }, before) => {
  if (selected !== before.selected) useViewsMode.setState({ count: undefined });
});

export interface ShownViews extends ObjectViews {
  coverage: Coverage;
  /** The anchor, then the helpers. */
  chosen: number[];
  count: number;
  wishes: ViewWishes;
  isDraft: boolean;
}

/** The selected object's views: as the user is changing them, or else as they were run. */
export function useShownViews(): ShownViews | undefined {
  const id = useView(({ selected }) => selected);
  const object = useStudio((studio) => selectContent(studio).objects.find((other) => other.id === id));
  const settings = useStudio(selectSettings);
  const { draft, count = Infinity } = useViewsMode();
  if (!object) return undefined;
  const own = draft?.settings === settings && draft.views.id === id ? draft : undefined;
  const { anchor, helpers, coverage } = own?.views ?? object;
  const chosen = [anchor, ...helpers];
  const wishes = own?.wishes ?? wishesOf(settings.objects[object.id]);
  const { name } = object;
  return (
    coverage && {
      id: object.id,
      name,
      anchor,
      helpers,
      coverage,
      chosen,
      wishes,
      isDraft: Boolean(own),
      count: Math.min(count, chosen.length),
    }
  );
}

/** Choosing takes milliseconds and generating may take minutes, so the new views are shown before they are run. */
export async function tryWishes(id: number, changed: ViewWishes): Promise<void> {
  const settings = selectSettings(useStudio.getState());
  const wishes = wishesOf(changed);
  if (JSON.stringify(wishes) === JSON.stringify(wishesOf(settings.objects[id]))) return discardDraft();
  try {
    const views = await ask("chooseViews", id, wishes);
    useViewsMode.setState({ draft: { settings, wishes, views }, count: undefined });
  } catch (error) {
    showError("Those views cannot be chosen", error);
  }
}

export const discardDraft = (): void => useViewsMode.setState({ draft: undefined, count: undefined });
