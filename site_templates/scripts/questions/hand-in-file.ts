// The file that a student hands in, and that theorylab/grade reads. docs/developers/progress.md
// gives the format.

import type { Sheet } from "../messages";
import { page } from "../page/config";
import { download } from "../page/dom";
import type { Entries } from "../progress/entries";
import { HAND_IN_FORMAT, type Student, VERSION } from "../progress/records";
import { answersTo } from "./answers";
import { placeEdits } from "./edits";

/** Downloads the hand-in file, and returns its name. */
export function saveHandIn(sheet: Sheet, { name, number }: Student, entries: Entries): string {
  const { slug, language } = sheet;
  const { edits, own, loose } = placeEdits(sheet, entries);
  // Matching also finds work that was stored before the teacher moved a question or cell here.
  const matched = [sheet.questions.flatMap((x) => answersTo(x, entries)), ...edits, own, loose];
  const names = new Set(matched.flat().map((x) => x.name));
  const folders = [`answer/${slug}/`, `cell/${slug}/`];
  const work = [...entries.all].filter(
    ([x]) => names.has(x) || folders.some((y) => x.startsWith(y)),
  );
  const file = {
    ...{ format: HAND_IN_FORMAT, version: VERSION, site: page.site, lesson: slug, language },
    ...{ name, number, time: Date.now(), seed: entries.get("seed/own")?.value },
    entries: Object.fromEntries(work),
  };
  const stem = [slug, number, name].filter(Boolean).join("-");
  const fileName = `${stem.replace(/[^\p{L}\p{M}\p{N}_-]+/gu, "-")}.json`;
  download(fileName, "application/json", JSON.stringify(file, null, 1));
  return fileName;
}
