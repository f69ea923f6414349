import "@fontsource-variable/inter";
import "./styles/base.css";
import "./styles/controls.css";
import "./styles/layout.css";
import "./styles/panels.css";
import "./styles/evaluation.css";
import "./styles/workspace-switch.css";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { App } from "./app.tsx";
import { openBrowserGpu } from "./engine/open-browser-gpu.ts";
import { chooseExploreSettings, SOFTWARE_BUDGET } from "./explore/state/store.ts";
import { NoWebGpu } from "./panels/no-webgpu.tsx";
import { useStudio } from "./state/store.ts";

const page = await openBrowserGpu().then(
  ({ adapter, device }) => {
    // The engine and the viewport each open their own.
    device.destroy();
    useStudio.setState({ adapter });
    if (adapter.software) chooseExploreSettings(SOFTWARE_BUDGET);
    return <App />;
  },
  ({ message }: Error) => <NoWebGpu cause={message} />,
);
createRoot(document.getElementById("root") as HTMLElement).render(<StrictMode>{page}</StrictMode>);
