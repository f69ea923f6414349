import { bisector } from "d3-array";

const byTime = bisector(({ time }: { time: number }) => time);

/** From a stream in order of time, if it is within `maxGap` seconds. */
export function nearestInTime<T extends { time: number }>(
  stream: T[],
  time: number,
  maxGap: number,
): T | undefined {
  const nearest = stream[byTime.center(stream, time)];
  return Math.abs(nearest?.time - time) <= maxGap ? nearest : undefined;
}
