const KEY = "roomwright-open-work";

/** It outlasts a reload of the tab, and no other tab sees it. A browser that blocks site data refuses it. */
function tabStorage(): Storage | undefined {
  try {
    return sessionStorage;
  } catch {
    return undefined;
  }
}

export function noteOpenWork(id?: string): void {
  if (id) tabStorage()?.setItem(KEY, id);
  else tabStorage()?.removeItem(KEY);
}

const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];

/** What this tab had open, if it has been reloaded or brought back. A link or a typed address starts afresh. */
export const RELOADED_WORK = navigation?.type === "navigate" ? undefined : tabStorage()?.getItem(KEY);
// It is noted again once it has opened, so work that crashes the tab does not do so at every reload.
noteOpenWork(undefined);
