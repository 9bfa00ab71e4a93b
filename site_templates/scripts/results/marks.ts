// The inside of a plot: grid, series, rules and points.

import type { Axes } from "./axes";
import { paint } from "./looks";
import { html, type Markup } from "./markup";
import type { Part } from "./parts";
import * as shapes from "./shapes";

export function marks(parts: Part[], axes: Axes, id: string): Markup {
  const { x, y } = axes;
  const drawn = parts.map(
    ({ name, look, marks }, i) => html`<g class="chart-marks" data-part="${name}">
      <g ${paint(look)}>${marks(look, axes, `${id}-${i}`)}</g>
    </g>`,
  );
  const baseline = !axes.isFilled && shapes.inView(y.at(0)) ? y.at(0) : 0;
  // A chart with equal units shows a plane, so both axes are drawn through the origin.
  const hasOrigin = axes.ratio && !axes.isFilled && x.ends && shapes.inView(x.at(0));
  const grid = axes.isFilled
    ? html`<rect width="100%" height="100%" fill="none"/>`
    : y.ticks.map((tick) => html`<line ${shapes.across(tick.at)}/>`);
  return html`
    <g class="chart-grid" stroke="#e3e5e8" shape-rendering="crispEdges">
      ${grid}
    </g>
    <line class="chart-baseline" ${shapes.across(baseline)} stroke="#8c929b"
      shape-rendering="crispEdges"/>
    ${hasOrigin && html`<line class="chart-baseline" ${shapes.across(x.at(0), true)} stroke="#8c929b"/>`}
    ${drawn}`;
}
