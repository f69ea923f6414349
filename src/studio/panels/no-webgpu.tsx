import type { ReactNode } from "react";
import { Logo } from "./parts.tsx";

export function NoWebGpu({ cause }: { cause: string }): ReactNode {
  return (
    <main className="page">
      <Logo size={56} />
      <h1>Roomwright needs WebGPU</h1>
      <p className="lead">{cause}</p>
      <ul className="panel advice">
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
    </main>
  );
}
