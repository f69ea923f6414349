import { Component, type ReactNode, Suspense } from "react";
import { MODES } from "../modes.ts";
import { showError } from "../state/store.ts";
import { useView } from "../state/view.ts";

/** The current mode's panel, layer or timeline, if it has one. */
export function ModePart({ part }: { part: "Panel" | "Layer" | "Timeline" }): ReactNode {
  const { name, [part]: Part } = MODES[useView(({ mode }) => mode)];
  return (
    <Boundary key={name} name={name}>
      <Suspense>{Part && <Part />}</Suspense>
    </Boundary>
  );
}

/** A mode that fails, or whose code does not arrive, must not take the page and the work with it. */
class Boundary extends Component<{ name: string; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: Error): void {
    showError(`The ${this.props.name} tab could not be shown`, error);
  }

  override render(): ReactNode {
    return !this.state.failed && this.props.children;
  }
}
