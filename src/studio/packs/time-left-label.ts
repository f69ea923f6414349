/** Any sooner, and the pace is mostly that of loading. */
const MIN_SECONDS = 3;

/** Nothing until some work has been timed. */
export function timeLeftLabel(elapsed: number, done: number, left: number): string | undefined {
  if (elapsed < MIN_SECONDS || done <= 0) return undefined;
  const minutes = Math.round((elapsed * left) / done / 60);
  if (minutes < 1) return "Under a minute left";
  return minutes < 60
    ? `About ${minutes} min left`
    : `About ${Math.floor(minutes / 60)} h ${minutes % 60} min left`;
}
