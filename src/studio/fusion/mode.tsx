import "./fusion.css";

export { Layer } from "./layer.tsx";
export { Panel } from "./panel.tsx";
export { Timeline } from "./timeline.tsx";
