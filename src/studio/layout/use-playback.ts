import { useEffect } from "react";
import { lastStepOf, poseAt } from "../../layout/history.ts";
import { selectContent, useStudio } from "../state/store.ts";
import { useView } from "../state/view.ts";
import { rest, useLayout } from "./layout-state.ts";
import { motionBetween, type ShownHistory } from "./shown-history.ts";

/** A step lasts as long as its motion needs to be seen, since a search does nearly all of it in one. */
const SECONDS_PER_METRE = 1.2;
const [MIN_SECONDS, MAX_SECONDS] = [0.02, 0.7];

/** Moves the playhead, and poses the viewport's objects by it or by the user's hand. */
export function usePlayback({ history, isLive }: ShownHistory): void {
  const playhead = useLayout(({ playhead }) => playhead);
  const dragged = useLayout(({ dragged }) => dragged);

  useEffect(() => {
    const replayed = playhead && history?.ids.map((id) => [id, poseAt(history, id, playhead.at)]);
    useView.setState({ posed: { ...dragged, ...Object.fromEntries(replayed ?? []) } });
  }, [history, playhead, dragged]);

  useEffect(
    () => () => {
      rest();
      useView.setState({ posed: {} });
    },
    [],
  );

  const to = playhead?.to;
  useEffect(() => {
    if (!history || to === undefined) return;
    const last = lastStepOf(history);
    const end = Math.min(to, last);
    const { objects } = selectContent(useStudio.getState());
    let then = performance.now();
    const advance = (): void => {
      let { at = end } = useLayout.getState().playhead ?? {};
      let seconds = (performance.now() - then) / 1000;
      then = performance.now();
      // A slow frame must not skip the one step that matters.
      seconds = Math.min(seconds, MAX_SECONDS / 3);
      while (seconds > 0 && at < end) {
        const next = Math.floor(at) + 1;
        const motion = motionBetween(history, objects, next - 1, next);
        const lasts = Math.min(Math.max(motion * SECONDS_PER_METRE, MIN_SECONDS), MAX_SECONDS);
        [at, seconds] = [Math.min(next, at + seconds / lasts), seconds - (next - at) * lasts];
      }
      useLayout.setState({ playhead: at >= last && !isLive ? undefined : { at, to } });
      if (at < end) frame = requestAnimationFrame(advance);
    };
    let frame = requestAnimationFrame(advance);
    return () => cancelAnimationFrame(frame);
  }, [history, to, isLive]);
}

/** It glides to the next step, and jumps to any other. */
export function showStep(step: number, from: number): void {
  useLayout.setState(({ playhead }) => ({
    playhead: { at: step === from + 1 ? (playhead?.at ?? from) : step, to: step },
  }));
}
