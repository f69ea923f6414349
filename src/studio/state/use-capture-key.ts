import { useEffect } from "react";
import { originalOf } from "./sources.ts";
import { type Studio, selectContent, selectSource, useStudio } from "./store.ts";
import { useView } from "./view.ts";

const keys = new WeakMap<object, number>();
let count = 0;

function selectCaptureKey(studio: Studio): number {
  const capture = originalOf(selectSource(studio)) ?? selectContent(studio).survey?.points ?? keys;
  if (!keys.has(capture)) keys.set(capture, ++count);
  return keys.get(capture) as number;
}

/** Stays the same for all runs of a capture, or for a project. A new one is seen from the free camera. */
export function useCaptureKey(): number {
  const key = useStudio(selectCaptureKey);
  const frames = useStudio((studio) => selectContent(studio).survey?.views.length);
  // biome-ignore lint/correctness/useExhaustiveDependencies: it is the change that counts
  useEffect(() => useView.setState({ frame: 0, lookingThrough: false, navigation: "orbit" }), [key]);
  useEffect(() => {
    if (frames && useView.getState().frame >= frames) useView.setState({ frame: frames - 1 });
  }, [frames]);
  return key;
}
