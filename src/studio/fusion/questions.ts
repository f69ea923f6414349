import type { Questions } from "../engine/question.ts";

export const fusionQuestions = {} satisfies Questions;
