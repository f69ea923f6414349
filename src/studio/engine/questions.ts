import { compareQuestions } from "../compare/questions.ts";
import { frameQuestions } from "../frames/questions.ts";
import { fusionQuestions } from "../fusion/questions.ts";
import { layoutQuestions } from "../layout/questions.ts";
import type { Context } from "./question.ts";

export const QUESTIONS = { ...compareQuestions, ...frameQuestions, ...fusionQuestions, ...layoutQuestions };

type All = typeof QUESTIONS;
export type Question = keyof All;
export type ArgumentsOf<Name extends Question> = All[Name] extends (
  context: Context,
  ...args: infer Args
) => unknown
  ? Args
  : never;
export type AnswerTo<Name extends Question> = All[Name] extends (...args: never[]) => Promise<infer Answer>
  ? Answer
  : never;
