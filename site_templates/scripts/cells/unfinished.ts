// Remembers code that did not finish, so that it only runs again if the reader asks.

import { attempt } from "../page/attempt";
import { hash } from "../questions/hash";
import type { Cell } from "./cell";

const inThisVisit = new WeakMap<Cell, string>();

/** Marks a cell as unfinished before it runs, since the reader may close the page to end a loop. */
export function noteStart(cell: Cell): void {
  inThisVisit.set(cell, cell.code);
  // Only edits are remembered across visits. The author's code is worth another try.
  if (cell.isEdited) attempt(() => localStorage.setItem(nameOf(cell), String(hash(cell.code))));
}

export function noteEnd(cell: Cell): void {
  inThisVisit.delete(cell);
  attempt(() => localStorage.removeItem(nameOf(cell)));
}

export function isUnfinished(cell: Cell): boolean {
  if (inThisVisit.get(cell) === cell.code) return true;
  return attempt(() => localStorage.getItem(nameOf(cell))) === String(hash(cell.code));
}

const nameOf = (cell: Cell) => `tl-unfinished ${location.pathname} ${cell.data.key}`;
