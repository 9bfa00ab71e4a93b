// The widgets that take a choice, a text, a number or a click.

import { html, type Markup } from "../../results/markup";
import type { Kinds, Widget } from "./widget";

const labelsOf = ({ state }: Widget): string[] => (state._options_labels ?? []).map(String);
const placeholder = ({ state }: Widget) => String(state.placeholder ?? "").replace("\u200b", "");

function list(widget: Widget, attributes: Markup | false): Markup {
  const chosen = [widget.state.index].flat();
  const option = (label: string, n: number) =>
    html`<option value="${n}"${chosen.includes(n) && html` selected`}>${label}</option>`;
  const blank =
    !attributes && !Number.isInteger(chosen[0]) && html`<option value="" hidden selected></option>`;
  return html`<label ${widget.own("widget-field", "list")}>
    ${widget.label}<select ${widget.field}${attributes}>${blank}${labelsOf(widget).map(option)}</select>
  </label>`;
}

const rows = ({ state }: Widget) => html` size="${Math.max(Number(state.rows ?? 5), 2)}"`;

// Each group is a form of its own, so that its buttons need no name that is unique in the page.
const radios = (className: string) => (widget: Widget) => {
  const option = (label: string, n: number) =>
    html`<label><input type="radio" name="option" value="${n}" ${widget.field}${
      n === widget.state.index && html` checked`
    }><span>${label.trim() ? widget.name(label) : (widget.state.icons?.[n] ?? n + 1)}</span></label>`;
  return html`<form ${widget.own(className, "radios")}>
    <fieldset><legend>${widget.label}</legend>${labelsOf(widget).map(option)}</fieldset>
  </form>`;
};

function textField(widget: Widget, type: string): Markup {
  const value = type === "password" && widget.around.widgets !== "awake" ? "" : widget.state.value;
  return html`<label ${widget.own("widget-field", "text")}${widget.lazy(true)}>${widget.label}
    <input type="${type}" value="${String(value ?? "")}" placeholder="${placeholder(widget)}" ${widget.field}>
  </label>`;
}

// The HTML parser drops a line break that directly follows <textarea>.
const textArea = (widget: Widget) =>
  html`<label ${widget.own("widget-field", "text")}${widget.lazy(true)}>${widget.label}
    <textarea rows="${widget.state.rows ?? 2}" placeholder="${placeholder(widget)}" ${widget.field}>${`\n${widget.state.value ?? ""}`}</textarea>
  </label>`;

const numberField = (usualStep: number | "any", isBounded: boolean) => (widget: Widget) => {
  const { value = 0, step, min = 0, max = 100 } = widget.state;
  return html`<label ${widget.own("widget-field", "number")}${widget.lazy(false)}>${widget.label}
    <input type="number" value="${value}" step="${step ?? usualStep}" ${widget.field}${
      isBounded && html` min="${min}" max="${max}"`
    }>
  </label>`;
};

/** We ship no icon font, so a button that has only an icon shows its name. */
function button(widget: Widget, kind: string, attributes?: Markup): Markup {
  const { description = "", tooltip, icon } = widget.state;
  const words = String(description).trim()
    ? widget.name(description)
    : String(tooltip || icon || widget.around.say("widget_unnamed"));
  return html`<button type="button" ${widget.own("widget-button", kind)} ${widget.field}${attributes}>${words}</button>`;
}

function play(widget: Widget): Markup {
  const { value = 0, min = 0, max = 100, step = 1, interval = 100 } = widget.state;
  const { playing = widget.state._playing, repeat = widget.state._repeat } = widget.state;
  const isPlaying = Boolean(playing) && widget.around.widgets === "awake";
  const steps = JSON.stringify({ value, min, max, step, interval, repeat });
  return html`<button type="button" ${widget.own("widget-button player-button", "play")} ${widget.field}
    aria-label="${widget.around.say("play")}" aria-pressed="${String(isPlaying)}"
    data-steps="${steps}"></button>`;
}

export const CONTROLS: Kinds = {
  Dropdown: (x) => list(x, false),
  Select: (x) => list(x, rows(x)),
  SelectMultiple: (x) => list(x, html`${rows(x)} multiple`),
  RadioButtons: radios("widget-radios"),
  ToggleButtons: radios("widget-radios widget-toggles"),
  Checkbox: (x) =>
    html`<label ${x.own("widget-check", "check")}>
      <input type="checkbox" ${x.field}${Boolean(x.state.value) && html` checked`}>${x.label}
    </label>`,
  Text: (x) => textField(x, "text"),
  Password: (x) => textField(x, "password"),
  Textarea: textArea,
  IntText: numberField(1, false),
  FloatText: numberField("any", false),
  BoundedIntText: numberField(1, true),
  BoundedFloatText: numberField("any", true),
  Button: (x) => button(x, "button"),
  ToggleButton: (x) => {
    const isOn = String(Boolean(x.state.value));
    return button(x, "toggle", html` aria-pressed="${isOn}" value="${isOn}"`);
  },
  Play: play,
};
