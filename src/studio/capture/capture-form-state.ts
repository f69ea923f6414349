import { create } from "zustand";
import type { Survey } from "../../pipeline/scene.ts";
import type { Source } from "../engine/source.ts";

/** By the name of the error that raises it. */
const QUESTIONS = {
  MissingIntrinsicsError: "intrinsics",
  SeveralCapturesError: "folder",
  MissingDepthError: "depthModel",
} as const;

export interface CaptureFormRequest {
  source: Source;
  /** What the capture turned out to be under its present options. */
  survey?: Survey;
  /** The one option without which it cannot be opened. */
  question?: { option: (typeof QUESTIONS)[keyof typeof QUESTIONS]; message: string };
}

export const useCaptureForm = create<{ request?: CaptureFormRequest }>(() => ({}));

export const showCaptureForm = (request?: CaptureFormRequest): void => useCaptureForm.setState({ request });

/** Opens the form if the error is one that an option cures, and says whether it was. */
export function askAboutCapture(source: Source, error: unknown): boolean {
  if (!(error instanceof Error && error.name in QUESTIONS)) return false;
  const option = QUESTIONS[error.name as keyof typeof QUESTIONS];
  showCaptureForm({ source, question: { option, message: error.message } });
  return true;
}
