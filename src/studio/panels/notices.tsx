import { CircleAlert, Hourglass, Turtle, X } from "lucide-react";
import { lazy, type ReactNode, Suspense, useState } from "react";
import { WorkNotices } from "../autosave/work-notices.tsx";
import { useCaptureForm } from "../capture/capture-form-state.ts";
import { useStudio } from "../state/store.ts";
import { cancelViewsExport, useViewsExport } from "../state/views-export.ts";

const CaptureForm = lazy(() => import("../capture/capture-form.tsx"));

export function Notices(): ReactNode {
  const error = useStudio(({ error }) => error);
  const busy = useStudio(({ busy }) => busy);
  const exporting = useViewsExport(({ running }) => running?.doing);
  // The notice is about runs, so someone who only looks at a result is spared it.
  const slow = useStudio(({ adapter, run, shown }) => adapter?.software && Boolean(run || !shown));
  const request = useCaptureForm(({ request }) => request);
  const [knowsSlow, setKnowsSlow] = useState(false);
  return (
    <div className="notices">
      <Suspense>{request && <CaptureForm {...request} />}</Suspense>
      <WorkNotices />
      {error && (
        <div className="panel notice error" role="alert">
          <CircleAlert />
          <p>
            <strong>{error.title}</strong>
            {error.message}
          </p>
          <Dismiss onClick={() => useStudio.setState({ error: undefined })} />
        </div>
      )}
      {busy && (
        <div className="panel notice" role="status">
          <Hourglass />
          <p>{busy}…</p>
        </div>
      )}
      {exporting && (
        <div className="panel notice" role="status" aria-label="Export">
          <Hourglass />
          <p>Exporting views: {exporting.toLowerCase()}…</p>
          <button type="button" className="plain" onClick={cancelViewsExport}>
            Cancel export
          </button>
        </div>
      )}
      {slow && !knowsSlow && (
        <div className="panel notice" role="note">
          <Turtle />
          <p>WebGPU is running in software here, so a room will be slow: expect minutes.</p>
          <Dismiss onClick={() => setKnowsSlow(true)} />
        </div>
      )}
    </div>
  );
}

function Dismiss({ onClick }: { onClick(): void }): ReactNode {
  return (
    <button type="button" className="plain" aria-label="Dismiss" onClick={onClick}>
      <X />
    </button>
  );
}
