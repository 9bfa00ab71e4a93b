// A widget from ipywidgets as HTML. It needs no DOM, so the build and the page share it.

import type { Output } from "../../messages";
import { html, type Markup } from "../../results/markup";
import type { Surroundings } from "../surroundings";
import { remark } from "../wrappers";
import { BOXES } from "./boxes";
import { CONTROLS } from "./controls";
import { DISPLAYS } from "./displays";
import { SLIDERS } from "./sliders";
import { type Kinds, Widget } from "./widget";

const KINDS: Kinds = { ...BOXES, ...CONTROLS, ...DISPLAYS, ...SLIDERS };

export function widgetView(
  id: string,
  around: Surroundings,
  shown: (output: Output, around: Surroundings) => Markup,
): Markup {
  const state = around.model(id);
  if (!state || state._is_closed) return html``;
  const name = String(state._model_name).replace(/Model$/, "");
  const isBuiltIn = String(state._model_module).startsWith("@jupyter-widgets/");
  // Forgetting this widget inside itself ends the drawing of one that is its own descendant.
  const inside: Surroundings = {
    ...around,
    model: (x) => (x === id ? undefined : around.model(x)),
  };
  const widget = new Widget(id, state, around, {
    child: (child) => widgetView(child, inside, shown),
    output: (output) => shown(output, inside),
  });
  const kind = isBuiltIn && Object.hasOwn(KINDS, name) && KINDS[name];
  if (kind) return kind(widget);
  const whose = isBuiltIn ? "ipywidgets" : String(state._model_module);
  around.warn(`the widget ${name} of ${whose} cannot be drawn, so a notice is in its place`);
  return remark(around.say("widget_undrawn", { name }));
}
