import { useMediaQuery } from "@base-ui/react/unstable-use-media-query";
import { Keyboard, Moon, Sun } from "lucide-react";
import type { ReactNode } from "react";
import { useTheme } from "../state/theme.ts";
import { showShortcuts } from "./shortcut-sheet.tsx";
import { Tool } from "./tool.tsx";

export function ThemeSwitch(): ReactNode {
  const system = useMediaQuery("(prefers-color-scheme: dark)", { noSsr: true }) ? "dark" : "light";
  const isDark = (useTheme(({ chosen }) => chosen) ?? system) === "dark";
  return (
    <Tool
      icon={isDark ? Sun : Moon}
      name={isDark ? "Light theme" : "Dark theme"}
      compact
      onClick={() => useTheme.setState({ chosen: isDark ? "light" : "dark" })}
    />
  );
}

/** The end of every top bar. */
export function PageTools(): ReactNode {
  return (
    <div className="page-tools">
      <span className="divider" />
      <ThemeSwitch />
      <Tool icon={Keyboard} name="Shortcuts" shortcut="?" compact onClick={showShortcuts} />
    </div>
  );
}
