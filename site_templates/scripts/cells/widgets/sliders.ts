// Sliders over numbers, over their logarithms and over options, with one handle or two.

import { format } from "d3-format";
import { attempt } from "../../page/attempt";
import { html, type Markup } from "../../results/markup";
import type { Kinds, Widget } from "./widget";

/** How a handle's position becomes a value and a text. The slider's element holds it as JSON. */
export type Scale = { format?: string; base?: number; labels?: string[]; max?: number };

export function valueAt({ base, max = Number.POSITIVE_INFINITY }: Scale, position: number): number {
  return base ? base ** Math.min(position, max) : Math.min(position, max);
}

/** A browser stops at the last whole step. To reach a `max` beyond that, the track gets one more. */
function endOfTrack(min: number, max: number, step: number): number {
  const steps = (max - min) / step;
  const isShort = (x: number) => Number(x.toPrecision(9)) === x;
  if (!step || (Math.abs(steps - Math.round(steps)) < 1e-9 && [min, max, step].every(isShort)))
    return max;
  return min + (Math.ceil(steps - 1e-9) + 1e-6) * step;
}

export function textOf(scale: Scale, value: number): string {
  if (scale.labels) return String(scale.labels[value] ?? "");
  return attempt(() => format(scale.format ?? "")(value)) ?? String(value);
}

export const readout = (scale: Scale, values: number[]) =>
  values.map((value) => textOf(scale, value)).join(" – ");

function slider(
  widget: Widget,
  scale: Scale,
  usual: { value: unknown; step: number; max: number },
) {
  const { state, around } = widget;
  const { min = 0, max = usual.max, step = usual.step } = state;
  const values = [(scale.labels ? state.index : state.value) ?? usual.value].flat().map(Number);
  const last = endOfTrack(min, max, step);
  const handle = (value: number) => {
    const position = scale.base ? Math.log(value) / Math.log(scale.base) : value;
    // A browser would round a `max` that lies between steps down to the step before it.
    return html`<input type="range" min="${min}" max="${last}" step="${step || "any"}"
      value="${position < max ? position : last}"
      aria-valuetext="${textOf(scale, value)}" ${widget.field}>`;
  };
  const own = html`${widget.own("widget-slider", "slider")}${widget.lazy(true)}
    data-scale="${JSON.stringify({ ...scale, max })}"`;
  const shown =
    state.readout !== false &&
    html`<span class="widget-readout" aria-hidden="true">${readout(scale, values)}</span>`;
  if (values.length === 1)
    return html`<label ${own}>${widget.label}${values.map(handle)}${shown}</label>`;
  const end = (value: number, n: number): Markup =>
    html`<label>
      <span class="visually-hidden">${widget.description} ${around.say(n ? "widget_upper" : "widget_lower")}</span>
      ${handle(value)}
    </label>`;
  return html`<div ${own}>${widget.label}<span>${values.map(end)}</span>${shown}</div>`;
}

const numbers = (usual: string, value: unknown) => (widget: Widget) =>
  slider(widget, { format: widget.state.readout_format ?? usual }, { value, step: 1, max: 100 });

function options(value: unknown) {
  return (widget: Widget) => {
    const labels = widget.state._options_labels ?? [];
    return slider(widget, { labels }, { value, step: 1, max: Math.max(labels.length - 1, 0) });
  };
}

function logarithms(widget: Widget): Markup {
  const { readout_format: format = ".3g", base = 10 } = widget.state;
  return slider(widget, { format, base }, { value: 1, step: 0.1, max: 4 });
}

export const SLIDERS: Kinds = {
  IntSlider: numbers("d", 0),
  FloatSlider: numbers(".2f", 0),
  IntRangeSlider: numbers("d", [0, 1]),
  FloatRangeSlider: numbers(".2f", [0, 1]),
  FloatLogSlider: logarithms,
  SelectionSlider: options(0),
  SelectionRangeSlider: options([0, 0]),
};
