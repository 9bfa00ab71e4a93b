// Remembers code that did not finish, so that it is not run again unasked.

import type { Cell } from "./cell";

const inThisVisit = new WeakMap<Cell, string>();

/** Stored before the run, since a reader may leave a loop by closing the page. */
export function noteStart(cell: Cell): void {
  inThisVisit.set(cell, cell.code);
  // The author's own code is worth another try in a new visit.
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
