import { Component, type ReactNode } from "react";
import { showError } from "../state/store.ts";

/** Keeps the work, and the buttons that save it, when the viewport fails. */
export class ViewportBoundary extends Component<{ children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError(): { failed: boolean } {
    return { failed: true };
  }

  override componentDidCatch(error: Error): void {
    showError("The viewport stopped. Save your work, then reload the page.", error);
  }

  override render(): ReactNode {
    return !this.state.failed && this.props.children;
  }
}
