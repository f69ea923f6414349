import { Eye, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { create } from "zustand";
import { useStudio } from "../state/store.ts";

/** Why this browser has no WebGPU, where it has none. */
export const useWebGpuLack = create<{ cause?: string }>(() => ({}));

/** For the first screen. */
export function NoWebGpu(): ReactNode {
  const { cause } = useWebGpuLack();
  if (!cause) return null;
  return (
    <details className="panel no-webgpu">
      <summary>
        <strong>This browser has no WebGPU.</strong> You can view and replay finished results, but not compute
        new ones.
      </summary>
      <ul className="advice">
        <li>{cause}</li>
        {!isSecureContext && (
          <li>
            Open this page through <code>https://</code> or <code>localhost</code>.
          </li>
        )}
        <li>Use a current Chrome or Edge, Safari 26 or later, or a current Firefox on Windows or macOS.</li>
        <li>
          Turn on graphics acceleration in the browser's settings, update the graphics driver, and restart the
          browser.
        </li>
        <li>
          In Chrome on Linux, turn on <code>chrome://flags/#enable-unsafe-webgpu</code> and{" "}
          <code>chrome://flags/#enable-vulkan</code>.
        </li>
        <li>
          Or do without a browser. In a checkout, run{" "}
          <code>node bin/roomwright.js reconstruct CAPTURE --out DIR</code>
        </li>
      </ul>
    </details>
  );
}

/** For the workspace. */
export function NoWebGpuNotice(): ReactNode {
  const { cause } = useWebGpuLack();
  const [known, setKnown] = useState(false);
  // Other notices take its place.
  const isCovered = useStudio(({ error, busy }) => Boolean(error ?? busy));
  if (!cause || known || isCovered) return null;
  return (
    <div className="panel notice" role="note">
      <Eye />
      <p>You can view and replay this result. Running anything again needs WebGPU.</p>
      <button type="button" className="plain" aria-label="Dismiss" onClick={() => setKnown(true)}>
        <X />
      </button>
    </div>
  );
}
