// Adapts the page for paper while it is being printed.

import { all, element } from "./dom";

// The text width of an A4 page, minus a block's padding, in rem as print.css sets it.
const PAPER_WIDTH = 47;

export function prepareHandout(): void {
  // Exercises and answers are copied now, before the reader's stored code replaces the author's.
  const isHomework = Boolean(document.querySelector(".working"));
  const starters = all(document, ".cell")
    .filter((cell) => isHomework || isExercise(cell))
    .map((cell) => ({ cell, blank: cell.cloneNode(true) as HTMLElement }));
  let undo: (() => void)[] = [];
  const restore = () => {
    for (const step of undo) step();
    undo = [];
  };
  addEventListener("afterprint", restore);
  addEventListener("beforeprint", () => {
    restore();
    for (const fold of all(document, ".prose details:not([open], [data-fold])")) {
      fold.setAttribute("open", "");
      undo.push(() => fold.removeAttribute("open"));
    }
    undo.push(...all(document, "[data-answer-place]").map(lendToAnswerKey));
    const room = PAPER_WIDTH * parseFloat(getComputedStyle(document.documentElement).fontSize);
    for (const wide of all(document, ".prose :is(table:not(.chart-tools *), .katex-display)")) {
      const pieces = fitted(wide, room);
      if (pieces.length > 0) undo.push(printInstead(wide, pieces));
    }
    // The outputs of other cells may come from the reader's code too.
    const hasOwnCode = document.querySelector(".cell[data-edited], .cell-own");
    for (const { cell, blank } of starters) {
      if (isExercise(cell) || hasOwnCode) undo.push(printInstead(cell, [blank]));
    }
    if (isHomework) undo.push(...all(document, ".cell-own").map((x) => printInstead(x, [])));
  });
}

const isExercise = (cell: Element) =>
  cell.querySelector(".cell-solved, .cell-points") ??
  cell.closest(".block-exercise, [data-answer-place]");

/** Prints `pieces` in place of `original`. Returns a function that undoes this. */
function printInstead(original: HTMLElement, pieces: HTMLElement[]): () => void {
  const standIn = element("div", "only-printed", ...pieces);
  original.after(standIn);
  original.classList.add("not-printed");
  return () => {
    standIn.remove();
    original.classList.remove("not-printed");
  };
}

/** Moves a solution into the answer key, whose copy lacks outputs. Returns an undo function. */
function lendToAnswerKey(solution: HTMLElement): () => void {
  const entry = all(document, ".answer-key > div")[Number(solution.dataset.answerPlace) - 1];
  const [caption = "", ...words] = entry?.childNodes ?? [];
  const content = all(solution, ":scope > :not(summary)");
  entry?.replaceChildren(caption, ...content);
  return () => {
    solution.append(...content);
    entry?.replaceChildren(caption, ...words);
  };
}

/** What to print instead of an element that is too wide: a split table, or a scaled-down copy. */
function fitted(wide: HTMLElement, room: number): HTMLElement[] {
  const { width, columns } = measured(wide);
  if (width <= room) return [];
  const copy = () => wide.cloneNode(true) as HTMLElement;
  const isGrid = columns.length > 2 && !wide.querySelector("[colspan], [rowspan], table");
  return (isGrid ? grouped(columns, room) : [undefined]).map((group) => {
    const piece = copy();
    for (const cell of group ? all<HTMLTableCellElement>(piece, "th, td").reverse() : []) {
      if (!group?.includes(cell.cellIndex)) cell.remove();
    }
    const needed = group?.reduce((sum, column) => sum + (columns[column] ?? 0), 0) ?? width;
    piece.style.zoom = String(Math.min(1, room / needed));
    return piece;
  });
}

/** Measures an element at its narrowest, using a copy as it may be in a hidden step. */
function measured(wide: HTMLElement): { width: number; columns: number[] } {
  const box = element("div", wide.parentElement?.className ?? "");
  const copy = box.appendChild(wide.cloneNode(true) as HTMLElement);
  copy.style.cssText = "width: min-content; min-width: 0";
  document.querySelector(".prose")?.append(box);
  const columns = [...(copy.querySelector("tr")?.cells ?? [])].map((cell) => cell.offsetWidth);
  const width = copy.offsetWidth;
  box.remove();
  return { width, columns };
}

/** Splits the columns into groups that fit. Each repeats the first column, which names the rows. */
function grouped([first = 0, ...rest]: number[], room: number): number[][] {
  const groups: number[][] = [];
  let used = Infinity;
  for (const [i, width] of rest.entries()) {
    if (used + width > room) {
      groups.push([0]);
      used = first;
    }
    groups.at(-1)?.push(i + 1);
    used += width;
  }
  return groups;
}
