// Stores the reader's edits to cells, and the verdicts on their exercises.

import type { Sheet } from "../messages";
import type { Progress } from "../progress/progress";
import { type Edit, idOf, type Placed, placeEdits } from "../questions/edits";
import { hash } from "../questions/hash";
import { lastVerdict } from "../questions/score";
import type { Cell } from "./cell";

export class Edits {
  constructor(
    private progress: Progress,
    private sheet: Sheet,
  ) {}

  placed(): Placed {
    return placeEdits(this.sheet, this.progress.entries);
  }

  /** The id under which a cell's code is stored. For the reader's own, that of the cell above. */
  idOf({ position }: Cell): string {
    return idOf(this.sheet.cells[Math.floor(position)]?.names[0] ?? "");
  }

  /** Stores a cell's code. `isUpToDate` means the reader has seen the author's current version. */
  save(cell: Cell, isUpToDate = false): void {
    const { code, position, data } = cell;
    const { slug, language } = this.sheet;
    const id = this.idOf(cell);
    if (cell.isOwn) {
      this.progress.set(data.key as `cell/${string}`, { code, language, position, after: id });
      return;
    }
    const name = `cell/${slug}/${encodeURIComponent(id)}` as const;
    const earlier = this.placed().edits[position] ?? [];
    const [last] = earlier;
    const original = isUpToDate || last?.language !== language ? data.key : last.original;
    if (cell.isEdited) this.progress.set(name, { code, language, position, id, original });
    const replaced = earlier.filter((edit) => edit.name !== name || !cell.isEdited);
    if (replaced.length > 0) this.forget(...replaced);
  }

  forget(...edits: Pick<Edit, "name">[]): void {
    this.progress.remove(...edits.map(({ name }) => name));
  }

  /** Stores a verdict. `codes` is the reader's code that ran, up to and including the exercise. */
  noteVerdict(id: string, share: number, codes: string[]): void {
    const verdict = { correct: share === 1, share, basis: hash(JSON.stringify(codes)) };
    this.progress.set(`exercise/${this.sheet.slug}/${id}`, verdict);
  }

  /** Updates whether a stored verdict is outdated. Returns whether the exercise is solved. */
  review(id: string, codes: string[], lastEdited: number): boolean {
    const exercise = this.sheet.exercises.find((x) => x.id === id);
    const verdict = exercise && lastVerdict(exercise, this.progress.entries);
    if (!verdict) return false;
    // A verdict from the first release or from an LMS has no hash of the code that it judged.
    const isOutdated =
      verdict.basis === undefined
        ? Boolean(verdict.is_outdated) || lastEdited > verdict.time
        : verdict.basis !== hash(JSON.stringify(codes));
    if (isOutdated !== Boolean(verdict.is_outdated)) {
      const name = `exercise/${this.sheet.slug}/${id}`;
      void this.progress.change(new Map([[name, { ...verdict, is_outdated: isOutdated }]]));
    }
    return verdict.correct && !isOutdated && codes.length > 0;
  }
}
