import "@fontsource-variable/inter";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/evaluation.css";
import "./styles/parts.css";
import "./state/theme.ts";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { restoreWork } from "./autosave/recent-actions.ts";
import { DemoOverlay } from "./demo/demo-overlay.tsx";
import { followLink } from "./demo/follow-link.ts";
import { openBrowserGpu } from "./engine/open-browser-gpu.ts";
import { chooseExploreSettings, SOFTWARE_BUDGET } from "./explore/state/store.ts";
import { extensionUrls, loadExtensions } from "./extensions.ts";
import { useWebGpuLack } from "./panels/no-webgpu.tsx";
import { showError, useStudio } from "./state/store.ts";

await loadExtensions(extensionUrls()).catch((error) => showError("An extension did not load", error));
await openBrowserGpu().then(
  ({ adapter, device }) => {
    // The engine and the viewport each open their own.
    device.destroy();
    useStudio.setState({ adapter });
    if (adapter.software) chooseExploreSettings(SOFTWARE_BUDGET);
  },
  ({ message }: Error) => useWebGpuLack.setState({ cause: message }),
);
createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <App />
    <DemoOverlay />
  </StrictMode>,
);
if (!restoreWork()) void followLink();
