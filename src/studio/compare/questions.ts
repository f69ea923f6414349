import type { Questions } from "../engine/question.ts";

export const compareQuestions = {} satisfies Questions;
