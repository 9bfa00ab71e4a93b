// What the reader has done to widgets, and Python has yet to hear.

import type { Touch } from "../../messages";

export type Waiting = { widget: HTMLElement; message: Touch["message"]; isQuiet: boolean };

/** In the order in which it was done. The first may be on its way to Python. */
export const waiting: Waiting[] = [];

/** Widgets with a value that the reader is still choosing or typing. */
export const unfinished = new WeakSet<Element>();

export const idOf = (widget: Element) => widget.getAttribute("data-widget") ?? "";

/** Whether the element shows something newer than Python's state, which a redraw must keep. */
export const isAhead = (widget: Element) =>
  unfinished.has(widget) || waiting.some((x) => x.widget === widget);

export function forget(isUnwanted: (touch: Waiting) => boolean): Waiting[] {
  const unwanted = waiting.filter(isUnwanted);
  waiting.splice(0, waiting.length, ...waiting.filter((x) => !unwanted.includes(x)));
  return unwanted;
}
