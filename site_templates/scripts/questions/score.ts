// What a reader has earned in a lesson, as far as a page can tell.

import type { Sheet, SheetExercise, SheetQuestion } from "../messages";
import type { Entries } from "../progress/entries";
import { answersTo } from "./answers";

/** `share` is the fraction of the points earned. A result is final when no retry could raise it. */
export type Result = { share: number; isFinal: boolean };

export const isScored = (question: SheetQuestion) => question.keys.length > 0;

export function questionResult(question: SheetQuestion, entries: Entries): Result | undefined {
  const [answer] = answersTo(question, entries);
  if (!answer || (isScored(question) && answer.is_right === null)) return undefined;
  const isSpent = question.attempts > 0 && answer.attempts >= question.attempts;
  return { share: Number(answer.is_right), isFinal: answer.is_right !== false || isSpent };
}

/** The last verdict on an exercise, even if its code has changed since. */
export function lastVerdict({ names }: SheetExercise, entries: Entries) {
  return names.map((name) => entries.get(`exercise/${name}`)).find(Boolean);
}

export function exerciseResult(exercise: SheetExercise, entries: Entries): Result | undefined {
  const verdict = lastVerdict(exercise, entries);
  if (!verdict || verdict.is_outdated) return undefined;
  return { share: verdict.share ?? Number(verdict.correct), isFinal: verdict.correct };
}

/** The result of each question and exercise that the page can mark, or undefined if it has none. */
export function results({ questions, exercises }: Sheet, entries: Entries) {
  return [
    ...questions.filter(isScored).map((x) => questionResult(x, entries)),
    ...exercises.filter((x) => x.is_scored).map((x) => exerciseResult(x, entries)),
  ];
}
