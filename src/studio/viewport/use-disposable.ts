import { useThree } from "@react-three/fiber";
import { type DependencyList, useEffect, useMemo } from "react";

/** A memoised resource of three.js, which is drawn when it is made and freed when it is replaced. */
export function useDisposable<T extends { dispose(): void }>(make: () => T, dependencies: DependencyList): T {
  // biome-ignore lint/correctness/useExhaustiveDependencies: the caller lists them
  const resource = useMemo(make, dependencies);
  const invalidate = useThree(({ invalidate }) => invalidate);
  useEffect(() => {
    invalidate();
    return () => resource.dispose();
  }, [resource, invalidate]);
  return resource;
}
