import { Tooltip } from "@base-ui/react/tooltip";
import type { LucideIcon } from "lucide-react";
import type { ReactElement, ReactNode } from "react";

const IS_APPLE = /Mac|iP/.test(navigator.platform);
const KEY_NAMES: Record<string, string> = {
  Mod: IS_APPLE ? "⌘" : "Ctrl",
  Escape: "Esc",
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
};

interface ToolProps {
  icon: LucideIcon;
  name: string;
  /** Only shown: `useShortcuts` makes it work. */
  shortcut?: string;
  on?: boolean;
  disabled?: boolean;
  /** Shows the icon alone. */
  compact?: boolean;
  onClick(): void;
}

/** A quiet button, whose tooltip gives its name and its shortcut. */
export function Tool({ icon: Icon, name, shortcut, on, disabled, compact, onClick }: ToolProps): ReactNode {
  return (
    <Hint name={name} shortcut={shortcut}>
      <button
        type="button"
        className={compact ? "plain tool icon" : "plain tool"}
        aria-label={name}
        aria-keyshortcuts={shortcut?.replace("Mod", IS_APPLE ? "Meta" : "Control")}
        aria-pressed={on}
        disabled={disabled}
        onClick={onClick}
      >
        <Icon /> {!compact && <span>{name}</span>}
      </button>
    </Hint>
  );
}

/** Gives its child a tooltip. */
export function Hint({
  name,
  shortcut,
  children,
}: {
  name: string;
  shortcut?: string;
  children: ReactElement;
}): ReactNode {
  return (
    // Escape closes it, and still reaches the shortcuts.
    <Tooltip.Root disableHoverablePopup onOpenChange={(_, details) => details.allowPropagation()}>
      <Tooltip.Trigger render={children} delay={400} />
      <Tooltip.Portal>
        <Tooltip.Positioner side="bottom" sideOffset={8} className="floating">
          <Tooltip.Popup className="tooltip">
            {name} {shortcut && <Keys keys={shortcut} />}
          </Tooltip.Popup>
        </Tooltip.Positioner>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

export function Keys({ keys }: { keys: string }): ReactNode {
  return (
    <span className="keys">
      {keys.split(" ").map((chord) => (
        <kbd key={chord}>{chord.replace(/\w+/g, (key) => KEY_NAMES[key] ?? key)}</kbd>
      ))}
    </span>
  );
}
