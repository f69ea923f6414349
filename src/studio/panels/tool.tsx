import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

interface ToolProps {
  icon: LucideIcon;
  name: string;
  shortcut: string;
  on?: boolean;
  onClick(): void;
}

/** A button of the bar over the viewport. */
export function Tool({ icon: Icon, name, shortcut, on, onClick }: ToolProps): ReactNode {
  return (
    <button
      type="button"
      className="plain"
      title={`${name} (${shortcut})`}
      aria-keyshortcuts={shortcut}
      aria-pressed={on}
      onClick={onClick}
    >
      <Icon /> <span>{name}</span>
    </button>
  );
}
