import { Menu } from "@base-ui/react/menu";
import { Check, ChevronDown } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";

interface MenuButtonProps extends Omit<ComponentProps<"button">, "children"> {
  /** What the button shows. */
  label: ReactNode;
  /** `MenuItem`s, `MenuChoices` and `<hr>`s. */
  children: ReactNode;
}

export function MenuButton({ label, children, ...button }: MenuButtonProps): ReactNode {
  return (
    <Menu.Root>
      <Menu.Trigger {...button}>
        {label} <ChevronDown className="chevron" />
      </Menu.Trigger>
      <Menu.Portal>
        <Menu.Positioner sideOffset={6} align="end" className="floating">
          <Menu.Popup className="panel menu">{children}</Menu.Popup>
        </Menu.Positioner>
      </Menu.Portal>
    </Menu.Root>
  );
}

/** It may hold an icon, its name, and a `<small>` that says more. */
export const MenuItem = Menu.Item;

interface MenuChoicesProps<Choice extends string> {
  value: Choice;
  choices: { value: Choice; name: string; hint?: string; disabled?: boolean }[];
  onChange(value: Choice): void;
}

export function MenuChoices<Choice extends string>({
  value,
  choices,
  onChange,
}: MenuChoicesProps<Choice>): ReactNode {
  return (
    <Menu.RadioGroup value={value} onValueChange={(choice) => onChange(choice)}>
      {choices.map(({ value, name, hint, disabled }) => (
        <Menu.RadioItem key={value} value={value} disabled={disabled} closeOnClick>
          <Check /> {name} {hint && <small>{hint}</small>}
        </Menu.RadioItem>
      ))}
    </Menu.RadioGroup>
  );
}
