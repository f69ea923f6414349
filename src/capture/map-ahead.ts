const AHEAD = 4;

/** Yields each item's result in order, with the next few under way so that reading and decoding overlap. */
export async function* mapAhead<Item, Result>(
  items: Iterable<Item>,
  start: (item: Item) => Promise<Result>,
): AsyncGenerator<[Item, Result]> {
  const pending: Promise<[Item, Result]>[] = [];
  for (const item of items) {
    const result = start(item).then((value): [Item, Result] => [item, value]);
    // A failure surfaces when its turn comes, or not at all if the caller stops first.
    result.catch(() => {});
    pending.push(result);
    if (pending.length === AHEAD) yield* pending.splice(0, 1);
  }
  yield* pending;
}
