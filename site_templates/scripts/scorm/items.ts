// The items that count towards the score and completion, and their compact encoding.

import type { Sheet, SheetExercise, SheetQuestion, Translation } from "../messages";
import type { Progress } from "../progress/progress";
import { learnedName } from "../progress/records";
import { answersTo } from "../questions/answers";
import { hash } from "../questions/hash";
import { answerName } from "../questions/keeping";
import { exerciseResult, isScored, questionResult, type Result } from "../questions/score";

export type Item = {
  /** The item's five-character names: the current one, then those from earlier packages. */
  names: string[];
  /** Zero if the page cannot mark the item. */
  points: number;
  /** The same question in translations that ask it differently. Any of them earns the points. */
  twins?: Item[];
  /** The item's result, if any. `detail` encodes what is needed to show the answer again. */
  read(): (Result & { detail?: string }) | undefined;
  write(correct: boolean, detail: string | undefined, version: string): void;
};

/** `tasks` are questions and exercises. `isUsed` has a result once the student works in them. */
export type Translated = { tasks: Item[]; isUsed: Item };
export type Unit = { learned?: Item; tasks: Item[]; translations: Translated[] };

const named = (...parts: string[]) =>
  (hash(parts.join("/")) % 36 ** 5).toString(36).padStart(5, "0");

/** A lesson's items. Only a lesson that `isListed` can be marked as learned. */
export function unitOf(
  sheet: Sheet,
  translations: Translation[],
  isListed: boolean,
  progress: Progress,
): Unit {
  const { slug } = sheet;
  const learned: Item = {
    names: [named(slug)],
    points: 0,
    read: () => progress.get(learnedName(slug)) && { share: 1, isFinal: true },
    write: () => progress.set(learnedName(slug), {}),
  };
  const tasks = tasksIn(sheet, progress);
  const unit: Unit = { tasks: [...tasks.values()], translations: [] };
  for (const { own, ids } of translations.filter((x) => x.own.slug === slug)) {
    for (const [id, item] of tasksIn(own, progress)) {
      item.names = item.names.map((name) => named(name, own.language));
      const first = tasks.get(id);
      if (first) first.twins = [...(first.twins ?? []), item];
      else tasks.set(id, item);
    }
    const isUsed = useOf(own, progress);
    unit.translations.push({ tasks: ids.flatMap((id) => tasks.get(id) ?? []), isUsed });
  }
  return isListed ? { ...unit, learned } : unit;
}

function useOf({ slug, language }: Sheet, progress: Progress): Item {
  const hasWork = ({ entries }: Progress) =>
    [...entries.all.keys()].some((name) => name.startsWith(`answer/${slug}/${language}/`)) ||
    entries.within(`cell/${slug}`).some(({ entry }) => entry.language === language);
  return {
    names: [named(named(slug), language)],
    points: 0,
    read: () => (hasWork(progress) ? { share: 1, isFinal: true } : undefined),
    write() {}, // `Resuming` keeps a result that no entry shows.
  };
}

function tasksIn({ language, questions, exercises }: Sheet, progress: Progress) {
  return new Map([
    ...questions.map((x) => [x.id, questionItem(x, language, progress)] as const),
    ...exercises.filter((x) => x.is_scored).map((x) => [x.id, exerciseItem(x, progress)] as const),
  ]);
}

function questionItem(question: SheetQuestion, language: string, progress: Progress): Item {
  const { options, sources } = question;
  const own = sources.filter(({ folder }) => folder.split("/")[1] === language);
  const names = own.flatMap(({ folder, facts = [], retired = [] }) => {
    const name = folder.replace(`/${language}/`, "/");
    // Version 1 of the format hashed the question's digest into the name, so both forms are read.
    return retired.length > 0
      ? named(name, ...retired)
      : [named(name), ...facts.map((x) => named(name, x))];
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
      // A verdict that is older than the code would count as outdated.
      const code = [...progress.entries.all.keys()].filter((name) => name.startsWith("cell/"));
      const verdict = { correct, share: Number(detail ?? correct) };
      progress.set(`exercise/${exercise.names[0]}`, verdict, code);
    },
  };
}

/** Percent-encodes text: SCORM requires ASCII, and some systems would escape quotes again. */
export function escaped(text: string): string {
  const whole = new TextDecoder().decode(new TextEncoder().encode(text));
  return encodeURIComponent(whole).replaceAll("'", "%27");
}
