// What counts in the score and in completion, and how each thing is written in a few characters.

import type { Sheet, SheetExercise, SheetQuestion } from "../messages";
import type { Progress } from "../progress/progress";
import { learnedName } from "../progress/records";
import { answersTo } from "../questions/answers";
import { hash } from "../questions/hash";
import { answerName } from "../questions/keeping";
import { exerciseResult, isScored, questionResult, type Result } from "../questions/score";

export type Item = {
  /** Five characters each: today's, then those that earlier packages gave it. */
  names: string[];
  /** Nothing where the page cannot mark it. */
  points: number;
  /** `detail` is what it takes to show the answer again. */
  read(): (Result & { detail?: string }) | undefined;
  write(correct: boolean, detail: string | undefined, version: string): void;
};

export type Unit = { learned?: Item; tasks: Item[] };

const named = (...parts: string[]) =>
  (hash(parts.join("/")) % 36 ** 5).toString(36).padStart(5, "0");

/** Only a lesson that `isListed` can be marked as learned. */
export function unitOf(sheet: Sheet, isListed: boolean, progress: Progress): Unit {
  const { slug, language, questions, exercises } = sheet;
  const learned: Item = {
    names: [named(slug)],
    points: 0,
    read: () => progress.get(learnedName(slug)) && { share: 1, isFinal: true },
    write: () => progress.set(learnedName(slug), {}),
  };
  const asked = questions.map((x) => questionItem(x, language, progress));
  const checked = exercises.filter((x) => x.is_scored).map((x) => exerciseItem(x, progress));
  return { learned: isListed ? learned : undefined, tasks: [...asked, ...checked] };
}

function questionItem(question: SheetQuestion, language: string, progress: Progress): Item {
  const { options, sources } = question;
  const own = sources.filter(({ folder }) => folder.split("/")[1] === language);
  const names = own.flatMap(({ folder, facts = "", retired = [] }) => {
    const name = folder.replace(`/${language}/`, "/");
    // Version 1 had the digest in the name.
    return retired.length > 0 ? named(name, ...retired) : [named(name), named(name, facts)];
  });
  const chosen = (given: string, version: string) =>
    given.split(".").flatMap((x) => (version === "1" ? (options[Number(x)] ?? []) : x));
  return {
    names,
    points: isScored(question) ? question.points : 0,
    read() {
      const result = questionResult(question, progress.entries);
      const [answer] = answersTo(question, progress.entries);
      if (!result || !answer) return undefined;
      const { response, variant, attempts } = answer;
      const given = options.length > 0 ? response.join(".") : escaped(response[0] ?? "");
      const more = [question.variants > 1 ? variant : "", attempts > 1 ? attempts : ""];
      return { ...result, detail: [given, ...more].join().replace(/,+$/, "") };
    },
    write(correct, detail, version) {
      if (detail === undefined) return;
      const [given = "", variant, attempts] = detail.split(",");
      const response = options.length > 0 ? chosen(given, version) : [decodeURIComponent(given)];
      progress.set(answerName(question), {
        ...{ response, correct, options },
        ...(variant && { variant: Number(variant) }),
        ...(attempts && { attempts: Number(attempts) }),
      });
    },
  };
}

function exerciseItem(exercise: SheetExercise, progress: Progress): Item {
  return {
    names: exercise.names.map((name) => named(name)),
    points: exercise.points,
    read() {
      const result = exerciseResult(exercise, progress.entries);
      return result && { ...result, detail: result.share % 1 ? result.share.toFixed(4) : "" };
    },
    write(correct, detail) {
      progress.set(`exercise/${exercise.names[0]}`, { correct, share: Number(detail ?? correct) });
    },
  };
}

/** ASCII, as the standard asks, and without the quotes that some systems escape again. */
export function escaped(text: string): string {
  const whole = new TextDecoder().decode(new TextEncoder().encode(text));
  return encodeURIComponent(whole).replaceAll("'", "%27");
}
