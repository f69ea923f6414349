import { useEffect, useRef, useState } from "react";

export interface Latest<T> {
  /** The newest answer, which may be to an earlier request. */
  value?: T;
  error?: string;
  isStale: boolean;
}

/** Answers a memoised request. One runs at a time, and of those that wait only the newest, so a drag builds no queue. */
export function useLatest<T>(request: (() => Promise<T>) | undefined): Latest<T> {
  const [answer, setAnswer] = useState<Omit<Latest<T>, "isStale"> & { to?: unknown }>({});
  const turn = useRef(Promise.resolve());
  useEffect(() => {
    if (!request) return setAnswer({});
    let isNewest = true;
    turn.current = turn.current.then(async () => {
      if (!isNewest) return;
      try {
        setAnswer({ value: await request(), to: request });
      } catch (error) {
        setAnswer({ error: error instanceof Error ? error.message : String(error), to: request });
      }
    });
    return () => {
      isNewest = false;
    };
  }, [request]);
  return request
    ? { value: answer.value, error: answer.error, isStale: answer.to !== request }
    : { isStale: false };
}
