import type { Questions } from "../engine/question.ts";

export const layoutQuestions = {} satisfies Questions;
