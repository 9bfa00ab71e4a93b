// Remembers code that did not finish, so that it only runs again if the reader asks.

import type { Cell } from "./cell";

const inThisVisit = new WeakMap<Cell, string>();

/** Marks a cell as unfinished before it runs, since the reader may close the page to end a loop. */
export function noteStart(cell: Cell): void {
  inThisVisit.set(cell, cell.code);
  // Only edits are remembered across visits. The author's code is worth another try.
  if (cell.isEdited) store((storage) => storage.setItem(nameOf(cell), checksum(cell.code)));
}

export function noteEnd(cell: Cell): void {
  inThisVisit.delete(cell);
  store((storage) => storage.removeItem(nameOf(cell)));
}

export function isUnfinished(cell: Cell): boolean {
  if (inThisVisit.get(cell) === cell.code) return true;
  return store((storage) => storage.getItem(nameOf(cell))) === checksum(cell.code);
}

const nameOf = (cell: Cell) => `tl-unfinished ${location.pathname} ${cell.data.key}`;

function checksum(code: string): string {
  return `${[...code].reduce((sum, x) => (Math.imul(sum, 31) + x.charCodeAt(0)) | 0, 0)}`;
}

function store<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}
