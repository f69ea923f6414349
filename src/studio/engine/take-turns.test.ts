import { expect, test, vi } from "vitest";
import { takeTurns } from "./take-turns.ts";

/** A worker whose work ends when it is cancelled, if it `listens`, and when it is closed. */
function workerThat(listens) {
  let fail = () => {};
  const close = vi.fn(() => fail(new Error("closed")));
  const inTurn = takeTurns(
    { call: (request) => request(), close },
    async () => listens && fail(new Error("cancelled")),
  );
  const work = () => new Promise((_, reject) => (fail = reject));
  return { inTurn, close, work };
}

test.each([
  ["keeps a worker that hears it", true, 0],
  ["ends a worker that does not", false, 1],
])("a cancellation rejects at once, %s, and lets the next call go on", async (_, listens, closings) => {
  vi.useFakeTimers();
  const { inTurn, close, work } = workerThat(listens);
  const [first, second] = [new AbortController(), new AbortController()];
  const skipped = vi.fn();
  const calls = Promise.allSettled([
    inTurn(first.signal, work),
    inTurn(second.signal, skipped),
    inTurn(new AbortController().signal, async () => "answer"),
  ]);
  await vi.advanceTimersByTimeAsync(0);
  second.abort("second");
  first.abort("first");
  await vi.runAllTimersAsync();
  expect((await calls).map(({ reason, value }) => reason ?? value)).toEqual(["first", "second", "answer"]);
  expect([close.mock.calls.length, skipped.mock.calls.length]).toEqual([closings, 0]);
  vi.useRealTimers();
});

test("a failure ends the worker, and a refusal does not", async () => {
  const { inTurn, close } = workerThat(true);
  const failWith = (error) => inTurn(new AbortController().signal, () => Promise.reject(error));
  await expect(failWith(new RangeError("no"))).rejects.toThrow("no");
  expect(close).not.toHaveBeenCalled();
  await expect(failWith(new Error("lost"))).rejects.toThrow("lost");
  expect(close).toHaveBeenCalledOnce();
});
