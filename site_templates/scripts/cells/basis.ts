// Which code a cell's outputs depend on, and whether that has changed.

import type { Cell } from "./cell";

export const same = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((code, i) => code === b[i]);

/** The cell's `own` code, after the first `count` of `codes`. Cells share one list of `codes`. */
export type Basis = { codes: string[]; count: number; own: string };

/** Answers for each cell in constant time, so that a keystroke costs little in a long lesson. */
export class Bases {
  /** The code of every cell that runs by itself, as it was at the last `update`. */
  private codes: string[] = [];
  private counts = new Map<Cell, number>();
  /** For an earlier list of codes, how many at its start are still the same. */
  private unchanged = new Map<string[], number>();

  constructor(private cells: Cell[]) {}

  update(): this {
    const codes: string[] = [];
    for (const cell of this.cells) {
      this.counts.set(cell, codes.length);
      if (cell.data.automatic && cell.code.trim()) codes.push(cell.code);
    }
    if (!same(codes, this.codes)) [this.codes, this.unchanged] = [codes, new Map()];
    return this;
  }

  of(cell: Cell): Basis {
    return { codes: this.codes, count: this.counts.get(cell) ?? 0, own: cell.code };
  }

  holds(cell: Cell, basis?: Basis): boolean {
    if (basis?.own !== cell.code || basis.count !== this.counts.get(cell)) return false;
    let unchanged = this.unchanged.get(basis.codes);
    if (unchanged === undefined) {
      const first = basis.codes.findIndex((code, i) => code !== this.codes[i]);
      unchanged = first < 0 ? basis.codes.length : first;
      this.unchanged.set(basis.codes, unchanged);
    }
    return unchanged >= basis.count;
  }
}

/** The reader's own code up to an exercise, which the author's edits do not change. */
export const readersPart = (cells: Cell[], last: Cell): string[] =>
  cells
    .filter((x) => x.isEdited && (x === last || (x.data.automatic && x.position < last.position)))
    .map((x) => x.code)
    .filter((code) => code.trim());
