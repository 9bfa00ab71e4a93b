// The widgets that only show something.

import type { Output } from "../../messages";
import { html, Markup } from "../../results/markup";
import { IMAGES } from "../surroundings";
import { remark, richBox } from "../wrappers";
import type { Kinds, Widget } from "./widget";

const BASE64 = /^[\w+/=]+$/;

const described = (widget: Widget, content: Markup) =>
  html`<div ${widget.own("widget-text")}>${widget.state.description && widget.label}${content}</div>`;

const markup = (form: "text/html" | "htmlWithMath") => (widget: Widget) => {
  const content = new Markup(widget.around.rich?.[form](String(widget.state.value ?? "")) ?? "");
  return described(widget, richBox(content));
};

function progress(widget: Widget): Markup {
  const { value = 0, min = 0, max = 100 } = widget.state;
  return html`<label ${widget.own("widget-slider")}>
    ${widget.label}<progress value="${value - min}" max="${max - min || 1}"></progress>
  </label>`;
}

function picture(widget: Widget): Markup {
  const { state, around } = widget;
  const format = String(state.format ?? "png").replace("jpg", "jpeg");
  if (!IMAGES.includes(`image/${format}`)) {
    around.warn(`an Image widget in the format '${format}' cannot be drawn`);
    return remark(around.say("widget_undrawn", { name: "Image" }));
  }
  const width = Number.parseInt(state.width, 10);
  const output: Output = {
    output_type: "display_data",
    data: { [`image/${format}`]: state.value },
    metadata: { [`image/${format}`]: { width, alt: state.tooltip } },
  };
  return html`<div ${widget.own("widget-output")}>${BASE64.test(state.value ?? "") && widget.inside.output(output)}</div>`;
}

function outputs(widget: Widget): Markup {
  const each = (output: Output) => html`<div>${widget.inside.output(output)}</div>`;
  return html`<div ${widget.own("widget-output")}>${(widget.state.outputs ?? []).map(each)}</div>`;
}

function valid(widget: Widget): Markup {
  const { value, readout = "Invalid" } = widget.state;
  return described(
    widget,
    value ? html`<b class="green">✓</b>` : html`<b class="red">✗ ${readout}</b>`,
  );
}

export const DISPLAYS: Kinds = {
  Label: (x) => described(x, html`<span>${x.text(x.state.value)}</span>`),
  HTML: markup("text/html"),
  HTMLMath: markup("htmlWithMath"),
  IntProgress: progress,
  FloatProgress: progress,
  Image: picture,
  Valid: valid,
  Output: outputs,
};
