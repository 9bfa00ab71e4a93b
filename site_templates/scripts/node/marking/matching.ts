// Reads a hand-in file's entries as the student's page would.

import type { Matched, MatchedCell, Sheet } from "../../messages";
import { Entries } from "../../progress/entries";
import { isEntry, VERSION } from "../../progress/records";
import { answersTo } from "../../questions/answers";
import { type Edit, placeEdits } from "../../questions/edits";

export function matched(sheet: Sheet, given: Record<string, unknown>): Matched {
  // Defaults for fields that marking does not need, which a file repaired by hand may lack.
  const usual = { version: VERSION, language: sheet.language, correct: false };
  const sound = Object.entries(given)
    .map(([name, entry]) => [name, { ...usual, ...Object(entry) }] as const)
    .filter(([name, entry]) => isEntry(name, entry));
  const entries = new Entries(new Map(sound));
  const { edits, own, loose } = placeEdits(sheet, entries);
  const cell = ({ name, code, place, original }: Edit): MatchedCell => {
    return { name, code, place, is_changed: original !== sheet.cells[place]?.key };
  };
  return {
    answers: sheet.questions.map((question) => answersTo(question, entries)),
    edits: edits.map((all) => all.map(cell)),
    own: own.map(cell),
    loose: loose.map(cell),
    damaged: Object.keys(given).filter((name) => !entries.all.has(name)),
    retired: sheet.questions
      .flatMap((question) => question.sources)
      .flatMap(({ folder, retired = [] }) => retired.map((stamp) => `answer/${folder}/${stamp}`)),
  };
}
