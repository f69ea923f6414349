import { type Remote, wrap } from "comlink";

export interface Connection<Api> {
  /** Fails, rather than waits for ever, when the worker does not load or crashes. */
  call<T>(request: (api: Remote<Api>) => Promise<T>): Promise<T>;
  /** Ends the worker, and fails its unfinished calls. The next call starts a new one. */
  close(): void;
}

/** A worker that starts on the first call. */
export function connect<Api>(start: () => Worker): Connection<Api> {
  let open: { worker: Worker; api: Remote<Api> } | undefined;
  const unfinished = new Set<(error: Error) => void>();
  const close = (message = "The work was stopped."): void => {
    open?.worker.terminate();
    // Comlink keeps a worker until its proxy is collected, and this handler would keep the proxy and a run's preview.
    if (open) open.worker.onerror = null;
    open = undefined;
    for (const reject of unfinished) reject(new Error(message));
    unfinished.clear();
  };
  return {
    close,
    call(request) {
      if (!open) {
        const worker = start();
        worker.onerror = ({ message }) =>
          close(message ?? "A part of Roomwright did not load. Check the connection.");
        open = { worker, api: wrap<Api>(worker) };
      }
      const { api } = open;
      return new Promise((resolve, reject) => {
        unfinished.add(reject);
        request(api)
          .then(resolve, reject)
          .finally(() => unfinished.delete(reject));
      });
    },
  };
}
