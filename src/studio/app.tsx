import { lazy, type ReactNode, Suspense } from "react";
import { useExplore } from "./explore/state/store.ts";
import { ConfirmReplace } from "./panels/confirm-replace.tsx";
import { DropTarget } from "./panels/drop-target.tsx";
import { Notices } from "./panels/notices.tsx";
import { ThemeSwitch } from "./panels/page-tools.tsx";
import { ShortcutSheet } from "./panels/shortcut-sheet.tsx";
import { Welcome } from "./panels/welcome.tsx";
import { useStudio } from "./state/store.ts";
import { useKeyboard, useLeaveWarning } from "./state/window-events.ts";
import { useWorkspace } from "./state/workspace.ts";

// The first screen needs none of these.
const CorrectionPage = lazy(() => import("./correction/correction-page.tsx"));
const Explore = lazy(() => import("./explore/explore.tsx"));
const Reconstruct = lazy(() => import("./reconstruct.tsx"));

export function App(): ReactNode {
  const hasScene = useStudio(({ run, shown }) => Boolean(run ?? shown));
  const hasMap = useExplore(({ place }) => Boolean(place));
  const exploring = useWorkspace((workspace) => workspace === "explore");
  const correcting = useStudio(({ correcting }) => Boolean(correcting));
  useKeyboard();
  useLeaveWarning();
  return (
    <>
      {!hasScene && !exploring && <Welcome />}
      <Suspense>{hasScene && <Reconstruct hidden={exploring || correcting} />}</Suspense>
      <Suspense>{correcting && <CorrectionPage hidden={exploring} />}</Suspense>
      <Suspense>{(exploring || hasMap) && <Explore hidden={!exploring} />}</Suspense>
      {!(exploring ? hasMap : hasScene) && (
        <div className="corner">
          <ThemeSwitch />
        </div>
      )}
      <Notices />
      <DropTarget />
      <ConfirmReplace />
      <ShortcutSheet />
    </>
  );
}
