import type { Gpu } from "./gpu.ts";

/**
 * The same jobs, but each ends in the device's failure if there was one. A result would be unsound then, and another
 * error, from a library or from a check that met zeros, would hide the cause.
 */
export function blamingGpu<Jobs extends Record<string, (...args: never[]) => unknown>>(
  jobs: Jobs,
  gpuOf: () => Gpu | undefined,
): Jobs {
  const blaming = Object.entries(jobs).map(([name, job]) => [
    name,
    async (...args: never[]): Promise<unknown> => {
      try {
        return await job(...args);
      } finally {
        await gpuOf()?.finish();
      }
    },
  ]);
  return Object.fromEntries(blaming);
}
