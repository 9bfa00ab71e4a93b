// Matches stored code to cells, for both the page and the grader.

import type { Sheet, SheetCell } from "../messages";
import type { Entries } from "../progress/entries";
import type { Entry } from "../progress/records";

export type Edit = Entry<"cell"> & {
  name: string;
  /** The key of the author's code that the reader began from. */
  original: string;
  /** The index of the author's cell that this edit changes, follows, or is near. */
  place: number;
};

export type Placed = {
  /** The edits of each of the author's cells, newest first. */
  edits: Edit[][];
  /** The reader's own cells, in their order. */
  own: Edit[];
  /** Edits of cells that are gone. */
  loose: Edit[];
};

const slugOf = (name: string) => name.slice(0, name.indexOf("/"));
export const idOf = (name: string) => name.slice(name.indexOf("/") + 1);

// Edits are placed at every keystroke, and a lesson may have thousands of cells.
const slugs = new WeakMap<Sheet, Set<string>>();

/** The lesson's slug, and those under which its cells were stored before. */
function slugsOf(sheet: Sheet): Set<string> {
  const own =
    slugs.get(sheet) ?? new Set([sheet.slug, ...sheet.cells.flatMap((x) => x.names.map(slugOf))]);
  slugs.set(sheet, own);
  return own;
}

export function placeEdits(sheet: Sheet, entries: Entries): Placed {
  const { cells } = sheet;
  const placed: Placed = { edits: cells.map(() => []), own: [], loose: [] };
  for (const slug of slugsOf(sheet)) {
    for (const { name, last, entry } of entries.within(`cell/${slug}`)) {
      if (last.startsWith("file-") && !entry.id) continue; // An experiment's source.
      const original = entry.original ?? last;
      const id = entry.after ?? entry.id ?? last;
      const found = placeOf(cells, `${slug}/${id}`, entry.after ?? original);
      const near = Math.min(Math.floor(entry.position), cells.length - 1);
      const edit = { ...entry, name, original, place: found ?? near };
      (entry.after ? placed.own : (placed.edits[found ?? -1] ?? placed.loose)).push(edit);
    }
  }
  for (const edits of placed.edits) if (edits.length > 1) edits.sort((a, b) => b.time - a.time);
  placed.own.sort((a, b) => a.place - b.place || (a.position % 1) - (b.position % 1));
  return placed;
}

function placeOf(cells: SheetCell[], name: string, key: string): number | undefined {
  const signs: ((cell: SheetCell) => boolean)[] = [
    (cell) => cell.names[0] === name,
    (cell) => cell.names.includes(name),
    (cell) => cell.key === key,
  ];
  return signs.map((sign) => cells.findIndex(sign)).find((place) => place >= 0);
}
