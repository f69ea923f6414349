import type { Remote } from "comlink";
import type { Connection } from "./connect.ts";
import { onNewDeviceIfNeeded } from "./gpu-recovery.ts";

/** A worker that has not heard a cancellation by then is in the middle of a model, and is ended. */
const GRACE_MILLISECONDS = 4000;

type Request<Api, T> = (api: Remote<Api>) => Promise<T>;

/**
 * Makes a worker's calls one after another. A cancelled call rejects at once, and the worker keeps what it has
 * computed if it stops in time. A failure ends the worker, which leaves the next call a sound device.
 */
export function takeTurns<Api>(
  connection: Connection<Api>,
  cancel: Request<Api, void>,
): <T>(signal: AbortSignal, request: Request<Api, T>) => Promise<T> {
  let last: Promise<unknown> = Promise.resolve();
  const call = async <T>(signal: AbortSignal, request: Request<Api, T>): Promise<T> => {
    signal.throwIfAborted();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stop = (): void => {
      timer = setTimeout(connection.close, GRACE_MILLISECONDS);
      connection.call(cancel).catch(() => {});
    };
    signal.addEventListener("abort", stop);
    try {
      return await connection.call(request);
    } catch (error) {
      // A refused setting has harmed nothing.
      if (!signal.aborted && (error as Error).name !== "RangeError") connection.close();
      throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", stop);
    }
  };
  return (signal, request) =>
    new Promise((resolve, reject) => {
      const abort = (): void => reject(signal.reason);
      signal.addEventListener("abort", abort);
      last = last
        .then(() => onNewDeviceIfNeeded(signal, () => call(signal, request)))
        .then(resolve, reject)
        .finally(() => signal.removeEventListener("abort", abort));
    });
}
