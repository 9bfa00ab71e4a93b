// Matches stored answers to questions and marks them, for the page, the SCORM package and the
// grader. docs/developers/progress.md gives the rules.

import type { SheetQuestion, Source, StoredAnswer } from "../messages";
import type { Entries } from "../progress/entries";
import type { Entry } from "../progress/records";
import * as registered from "./kinds";
import type { Kind } from "./kinds/kind";

const KINDS: Record<string, Kind> = registered;
export const kindOf = ({ kind }: SheetQuestion) => KINDS[kind] as Kind;

/** Whether a response is right. Undefined if the sheet has no key, or only a person can judge. */
export function verdict(question: SheetQuestion, response: string[], variant = 0) {
  const [key, kind] = [question.keys[variant % question.variants], kindOf(question)];
  // What this kind refuses, such as words for a number, was typed for another kind of question.
  return key && !kind.objection(response) ? kind.isRight?.(key, response) : undefined;
}

/** A question's stored answers, newest first, translated to the keys of its current options. */
export function answersTo(question: SheetQuestion, entries: Entries): StoredAnswer[] {
  const found = question.sources.flatMap((source) =>
    entries.within(`answer/${source.folder}`).flatMap(({ name, last: stamp, entry }) => {
      const isKnown = source.stamps.includes(stamp);
      const read = (given: Entry<"answer">) => asToday(question, source, given, isKnown);
      const response = !source.retired?.includes(stamp) && read(entry);
      if (!response || response.length === 0) return [];
      // Its variant has been removed, so it would be marked against other numbers.
      if ((entry.variant ?? 0) >= question.variants && kindOf(question).isRight) return [];
      const answer: StoredAnswer = {
        name,
        stored: entry.response,
        response,
        first: read({ ...entry, response: entry.first ?? [], places: [] }),
        variant: (entry.variant ?? 0) % question.variants,
        attempts: entry.attempts ?? 1,
        is_right: verdict(question, response, entry.variant) ?? null,
        is_known: isKnown,
      };
      // The oldest format had an answer for each language. Those are ranked by source, not by time.
      return { answer, time: entry.options || entry.places ? entry.time : 0 };
    }),
  );
  return found.sort((a, b) => b.time - a.time).map(({ answer }) => answer);
}

function asToday(
  { options }: SheetQuestion,
  source: Source,
  entry: Entry<"answer">,
  isKnown: boolean,
): string[] {
  if (options.length === 0) return (entry.options ?? entry.places)?.length ? [] : entry.response;
  const today = (key: string) => source.options?.[key] ?? key;
  const offered = (entry.options ?? []).map(today);
  const [gone, come] = [without(offered, options), without(options, offered)];
  // The first release stored each option's place, and a digest that a typo does not change.
  const keptPlaces = source.facts?.some((x) => entry.gist?.startsWith(x)) ? entry.places : [];
  const chosen = entry.response.map(today).flatMap((key, index) => {
    if (options.includes(key)) return key;
    // For a known stamp, the sheet maps each old option to its new one, so nothing is guessed.
    if (isKnown) return [];
    const isInPlace = options[offered.indexOf(key)] === come[0];
    if (gone.length === 1 && come.length === 1 && isInPlace) return come;
    return options[keptPlaces?.[index] ?? -1] ?? [];
  });
  // A chosen option may be one of the new ones, and the answer would be marked wrong without it.
  return chosen.length < entry.response.length && come.length > 0 ? [] : [...new Set(chosen)];
}

const without = (these: string[], those: string[]) => these.filter((x) => !those.includes(x));
