// Redraws widgets in place, so that a drag goes on, focus stays and no picture blinks.

import morphdom from "morphdom";
import { copyChoice } from "./reading";
import { forget, idOf, isAhead, unfinished } from "./touches";

/** An output with a script of ours behind it, such as a chart, which redraws itself. */
export type Redrawable = HTMLElement & { redrawAs(fresh: HTMLElement): void };

const isNumberField = (x: Element): x is HTMLInputElement => x.matches("input[type=number]");

export function redraw(drawn: Element, fresh: Element): void {
  morphdom(drawn, fresh, {
    onBeforeElUpdated(widget, next) {
      if ("redrawAs" in widget) (widget as Redrawable).redrawAs(next);
      if ("redrawAs" in widget) return false;
      // A reader on the way to 2.05 has typed 2.0, which Python reports as 2.
      if (isNumberField(widget) && isNumberField(next) && widget.matches(":focus")) {
        if (widget.valueAsNumber === next.valueAsNumber) next.value = widget.value;
      }
      if (!isAhead(widget)) return true;
      if (!isSame(widget, next)) {
        forget((touch) => touch.widget === widget);
        unfinished.delete(widget);
        return true;
      }
      widget.setAttribute("data-widget", idOf(next));
      return copyChoice(widget, next);
    },
  });
}

/** A sleeping widget has no id, so it is known by its place, its kind and its label. */
function isSame(widget: Element, next: Element): boolean {
  if (idOf(widget)) return idOf(widget) === idOf(next);
  const label = (x: Element) => (x.matches("button") ? x : x.querySelector(".widget-label"));
  return (
    widget.getAttribute("data-kind") === next.getAttribute("data-kind") &&
    (widget.matches("[data-quiet]") || label(widget)?.textContent === label(next)?.textContent)
  );
}
