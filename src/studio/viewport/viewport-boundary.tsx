import "./viewport-boundary.css";
import { Component, type ReactNode } from "react";
import { needsNewDevice } from "../../gpu/gpu-error.ts";

/** A view that fails this often, each time soon after the last, is not going to last. */
const [MOST_RESTARTS, SOON_MILLISECONDS] = [2, 30_000];
/** A browser offers no adapter while its GPU process starts again. */
const PAUSE_MILLISECONDS = 1000;

interface State {
  failure?: Error;
  hasGivenUp?: boolean;
}

/** Starts a 3D view again, on a new device, when it fails. The work is not in the view, and stays as it is. */
export class ViewportBoundary extends Component<{ children: ReactNode }, State> {
  override state: State = {};
  #restarts = 0;
  #lastFailure = 0;
  #timer?: ReturnType<typeof setTimeout>;

  static getDerivedStateFromError(failure: Error): State {
    return { failure };
  }

  override componentDidCatch(): void {
    if (performance.now() - this.#lastFailure > SOON_MILLISECONDS) this.#restarts = 0;
    this.#lastFailure = performance.now();
    clearTimeout(this.#timer);
    if (this.#restarts++ < MOST_RESTARTS) this.#timer = setTimeout(this.#restart, PAUSE_MILLISECONDS);
    else this.setState({ hasGivenUp: true });
  }

  override componentWillUnmount(): void {
    clearTimeout(this.#timer);
  }

  readonly #restart = (): void => this.setState({ failure: undefined, hasGivenUp: false });

  override render(): ReactNode {
    const { failure, hasGivenUp } = this.state;
    if (!failure) return this.props.children;
    if (!hasGivenUp) {
      return (
        <p className="viewport-failure quiet" role="status">
          Starting the 3D view again…
        </p>
      );
    }
    return (
      <div className="viewport-failure" role="alert">
        <strong>The 3D view stopped</strong>
        <p>
          Your work is kept, and can be saved and exported.{" "}
          {needsNewDevice(failure)
            ? "Close other tabs and programs that use the GPU, make the window smaller, or lower Triangles in the settings."
            : "The view needs WebGPU or WebGL 2, so check that the browser's graphics acceleration is on."}
        </p>
        <p className="quiet">{failure.message}</p>
        <button type="button" onClick={this.#restart}>
          Try again
        </button>
      </div>
    );
  }
}
