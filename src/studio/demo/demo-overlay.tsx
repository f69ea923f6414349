import "./demo.css";
import { CloudDownload } from "lucide-react";
import { lazy, type ReactNode, Suspense } from "react";
import { NoWebGpuNotice } from "../panels/no-webgpu.tsx";
import { useStudio } from "../state/store.ts";
import { useWorkspace } from "../state/workspace.ts";
import { cancelDownload, useDownload } from "./download.ts";
import { useTour } from "./tour-state.ts";

const Tour = lazy(() => import("./tour.tsx"));

/** What the demo lays over the studio: a download's progress, the note on WebGPU, and the tour. */
export function DemoOverlay(): ReactNode {
  const step = useTour(({ step }) => step);
  const onView = useWorkspace((workspace) => workspace === "reconstruct");
  const showing = useStudio(({ shown, correcting }) => Boolean(shown) && !correcting) && onView;
  return (
    <>
      <div className="demo-notices">
        <DownloadNotice />
      </div>
      <div className="notices">{showing && step === undefined && <NoWebGpuNotice />}</div>
      <Suspense>{showing && step !== undefined && <Tour step={step} />}</Suspense>
    </>
  );
}

function DownloadNotice(): ReactNode {
  const { download } = useDownload();
  if (!download) return null;
  const { name, from, received, total } = download;
  const megabytes = (bytes: number): string => (bytes / 1e6).toFixed(1);
  return (
    <section className="panel notice download" aria-label="Download">
      <CloudDownload />
      <div>
        <p role="status">
          Opening {name} {from && `from ${from}`}
        </p>
        <progress aria-label="Downloaded" value={total && received / total} />
        <small className="quiet">
          {megabytes(received)} {total && `of ${megabytes(total)}`} MB
        </small>
      </div>
      <button type="button" onClick={cancelDownload}>
        Cancel
      </button>
    </section>
  );
}
