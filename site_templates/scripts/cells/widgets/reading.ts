// Reads what the reader has done to a widget's element, and keeps it there through a redraw.

import { all, one } from "../../page/dom";
import { selectTab } from "../../page/tabs";
import { readout, type Scale, textOf, valueAt } from "./sliders";

type State = Record<string, unknown>;

const input = (widget: Element) => one<HTMLInputElement>(widget, "input, textarea");
const folds = (widget: Element) => all<HTMLDetailsElement>(widget, ":scope > details");
const isPressed = (widget: Element) => widget.getAttribute("aria-pressed") === "true";
const chosenTab = (widget: Element) =>
  all(widget, ":scope > [role=tablist] > *").findIndex((x) => x.ariaSelected === "true");

const scaleOf = (widget: Element): Scale => JSON.parse(widget.getAttribute("data-scale") ?? "");

/** Writes a slider's values in its readout, and returns them. */
function showValues(widget: Element, positionOf: (handle: HTMLInputElement) => string): number[] {
  const [scale, handles] = [scaleOf(widget), all<HTMLInputElement>(widget, "input")];
  const values = handles.map((handle) => valueAt(scale, Number(positionOf(handle))));
  for (const [n, x] of values.entries())
    handles[n]?.setAttribute("aria-valuetext", textOf(scale, x));
  widget.querySelector(".widget-readout")?.replaceChildren(readout(scale, values));
  return values;
}

/** The state that each kind of element shows. It is undefined while that is no valid value. */
export const READERS: Record<string, (widget: HTMLElement) => State | undefined> = {
  slider(widget) {
    const [lower, upper] = all<HTMLInputElement>(widget, "input");
    if (lower && upper && lower.valueAsNumber > upper.valueAsNumber) {
      // The handle that was moved stops at the other.
      const [moved, other] = upper.matches(":focus, :active") ? [upper, lower] : [lower, upper];
      moved.value = other.value;
    }
    const values = showValues(widget, (handle) => handle.value);
    return { [scaleOf(widget).labels ? "index" : "value"]: upper ? values : values[0] };
  },
  list(widget) {
    const { multiple, selectedOptions } = one<HTMLSelectElement>(widget, "select");
    const chosen = [...selectedOptions].map((option) => Number(option.value));
    return { index: multiple ? chosen : (chosen[0] ?? null) };
  },
  radios: (x) => ({ index: Number(one<HTMLInputElement>(x, ":checked").value) }),
  check: (x) => ({ value: input(x).checked }),
  text: (x) => ({ value: input(x).value }),
  number: (x) => (input(x).value ? { value: input(x).valueAsNumber } : undefined),
  toggle: (x) => ({ value: isPressed(x) }),
  play: (x) => ({ playing: isPressed(x) }),
  tabs: (x) => ({ selected_index: chosenTab(x) }),
  accordion(widget) {
    const open = folds(widget).findIndex((fold) => fold.open);
    return { selected_index: open < 0 ? null : open };
  },
};

/** Gives `fresh` the reader's choice of panel. Returns false for a widget without panels. */
export function copyChoice(widget: HTMLElement, fresh: HTMLElement): boolean {
  const kind = widget.getAttribute("data-kind");
  if (kind === "tabs") selectTab(fresh, chosenTab(widget));
  for (const [n, fold] of folds(fresh).entries()) fold.open = folds(widget)[n]?.open ?? false;
  return kind === "tabs" || kind === "accordion";
}

/** Takes back what the reader did, so that the control agrees with the picture beside it. */
export function revert(widget: HTMLElement): void {
  if (widget.matches("[data-kind=tabs], [data-kind=accordion]")) return;
  if (widget.matches("[data-kind=play]")) widget.ariaPressed = "false";
  if (widget.matches("[data-kind=toggle]")) widget.ariaPressed = widget.getAttribute("value");
  for (const field of all<HTMLInputElement>(widget, "input, textarea")) {
    Object.assign(field, { value: field.defaultValue, checked: field.defaultChecked });
  }
  for (const option of all<HTMLOptionElement>(widget, "option"))
    option.selected = option.defaultSelected;
  if (widget.matches("[data-kind=slider]")) showValues(widget, (handle) => handle.defaultValue);
}
