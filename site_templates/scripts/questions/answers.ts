// Which stored answer is a question's, and whether it is right. docs/developers/progress.md gives the rules.
// The page, the SCORM package and the grader all ask here.

import type { SheetQuestion, Source, StoredAnswer } from "../messages";
import type { Entries } from "../progress/entries";
import type { Entry } from "../progress/records";
import { kindOf } from "./kinds";

/** Undefined if the key is not here, or if only a person can judge. */
export function verdict(question: SheetQuestion, response: string[], variant = 0) {
  const key = question.keys[variant % question.variants];
  return key && kindOf(question).isRight?.(key, response);
}

/** The newest first, each in the keys of today's options. */
export function answersTo(question: SheetQuestion, entries: Entries): StoredAnswer[] {
  const found = question.sources.flatMap((source) =>
    entries.within(`answer/${source.folder}`).flatMap(({ name, last: stamp, entry }) => {
      const isKnown = source.stamps.includes(stamp);
      // Of a wording that the course records, it also records what became of each option.
      const read =
        isKnown && question.options.length > 0 ? { ...entry, options: [], gist: "" } : entry;
      const response = !source.retired?.includes(stamp) && asToday(question, source, read);
      if (!response || response.length === 0) return [];
      const answer: StoredAnswer = {
        name,
        stored: entry.response,
        response,
        first: asToday(question, source, { ...read, response: entry.first ?? [], places: [] }),
        variant: (entry.variant ?? 0) % question.variants,
        attempts: entry.attempts ?? 1,
        is_right: verdict(question, response, entry.variant) ?? null,
        is_known: isKnown,
      };
      // The oldest entries date from when each language was answered apart, and keep their order.
      return { answer, time: entry.options || entry.places ? entry.time : 0 };
    }),
  );
  return found.sort((a, b) => b.time - a.time).map(({ answer }) => answer);
}

function asToday({ options }: SheetQuestion, source: Source, entry: Entry<"answer">): string[] {
  if (options.length === 0) return (entry.options ?? entry.places)?.length ? [] : entry.response;
  const today = (key: string) => source.options?.[key] ?? key;
  const offered = (entry.options ?? []).map(today);
  const [gone, come] = [without(offered, options), without(options, offered)];
  // The first release stored each option's place, and a digest that a typo does not change.
  const keptPlaces = source.facts && entry.gist?.startsWith(source.facts) ? entry.places : [];
  const chosen = entry.response.map(today).flatMap((key, index) => {
    if (options.includes(key)) return key;
    if (gone.length === 1 && come.length === 1 && gone[0] === key) return come;
    return options[keptPlaces?.[index] ?? -1] ?? [];
  });
  return [...new Set(chosen)];
}

const without = (these: string[], those: string[]) => these.filter((x) => !those.includes(x));
