const PREFIX = "roomwright-work ";
/** The page that a reload replaces may take a moment to let go. */
const PATIENCE_MILLISECONDS = 1500;

/** Makes this tab the only one to write a piece of work, and gives the way to let go. Undefined if another has it. */
export function claim(id: string): Promise<(() => void) | undefined> {
  return new Promise((resolve) => {
    const signal = AbortSignal.timeout(PATIENCE_MILLISECONDS);
    navigator.locks
      .request(PREFIX + id, { signal }, () => new Promise<void>((release) => resolve(release)))
      .catch(() => resolve(undefined));
  });
}

/** The ids of the work that is open in any tab. */
export async function claimedIds(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? name.slice(PREFIX.length) : []));
}
