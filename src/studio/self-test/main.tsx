import "@fontsource-variable/inter";
import "../styles/base.css";
import "../styles/controls.css";
import "./self-test.css";
import { createRoot } from "react-dom/client";
import { SelfTestPage } from "./self-test-page.tsx";

createRoot(document.getElementById("root") as HTMLElement).render(<SelfTestPage />);
