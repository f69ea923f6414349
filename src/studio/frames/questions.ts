import type { Questions } from "../engine/question.ts";

export const frameQuestions = {} satisfies Questions;
