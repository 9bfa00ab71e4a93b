// The widgets that hold other widgets.

import { html, type Markup } from "../../results/markup";
import { idIn, type Kinds, type Widget } from "./widget";

const children = ({ state, inside }: Widget): Markup[] =>
  (state.children ?? []).map((child: string) => inside.child(idIn(child)));

const box = (name: string) => (widget: Widget) =>
  html`<div ${widget.own(`widget-${name}`)}>${children(widget)}</div>`;

// ipywidgets 7 saved the titles under another name.
const titleOf = ({ state }: Widget, n: number) =>
  String((state.titles ?? state._titles)?.[n] || n + 1);

/** Choosing a panel needs no Python, unless the lesson's code observes the choice. */
const quiet = ({ state }: Widget) => !state._is_observed && html` data-quiet`;

function tabs(widget: Widget): Markup {
  const chosen = widget.state.selected_index ?? 0;
  const panels = children(widget);
  const tab = (_: Markup, n: number) =>
    html`<button type="button" role="tab" aria-selected="${String(n === chosen)}"
      tabindex="${n === chosen ? 0 : -1}">${widget.name(titleOf(widget, n))}</button>`;
  const panel = (content: Markup, n: number) =>
    html`<div class="tab-panel${n === chosen && " is-selected"}" role="tabpanel"
      aria-label="${titleOf(widget, n)}">
      <div class="tab-title box-title">${widget.name(titleOf(widget, n))}</div>${content}
    </div>`;
  return html`<div ${widget.own("tabs", "tabs")} data-tabs${quiet(widget)}>
    ${panels.length > 0 && html`<div class="tab-list needs-script" role="tablist">${panels.map(tab)}</div>`}
    ${panels.map(panel)}
  </div>`;
}

function accordion(widget: Widget): Markup {
  const fold = (content: Markup, n: number) =>
    html`<details${n === widget.state.selected_index && html` open`}>
      <summary>${widget.name(titleOf(widget, n))}</summary>${content}
    </details>`;
  return html`<div ${widget.own("widget-accordion", "accordion")}${quiet(widget)}>
    ${children(widget).map(fold)}
  </div>`;
}

export const BOXES: Kinds = {
  Box: box("row"),
  HBox: box("row"),
  VBox: box("column"),
  GridBox: box("grid"),
  Tab: tabs,
  Accordion: accordion,
  Stack: (x) => html`<div ${x.own("widget-column")}>${children(x)[x.state.selected_index]}</div>`,
};
