// A Plotly or Vega chart as HTML: its data, and what stands for it without scripts and on paper.

import { html, Markup } from "../../results/markup";
import type { Surroundings } from "../surroundings";
import { remark, richBox } from "../wrappers";
import { type Described, describePlotly, describeVega, type Spec } from "./described";

export const CHARTS: Record<string, (spec: Spec) => Described> = {
  "application/vnd.plotly.v1+json": describePlotly,
  "application/vnd.vegalite.v6+json": (spec) => describeVega(spec, "vega-lite"),
  "application/vnd.vega.v6+json": (spec) => describeVega(spec, "vega"),
};
const MOST_ROWS = 20;
const MOST_COLUMNS = 8;

/** `picture` is the image that the notebook stored beside the chart, if any. */
export function chartView(
  type: string,
  spec: Spec,
  around: Surroundings,
  picture?: Markup,
): Markup {
  const chart = CHARTS[type]?.(spec) as Described;
  const { say } = around;
  const data = table(chart, around);
  if (chart.needsNetwork) {
    around.warn(`this chart needs ${chart.needsNetwork} from the web, so it is not drawn`);
    return html`${picture ?? data}${remark(say("chart_needs_network"))}`;
  }
  if (chart.hasTex)
    around.warn("TeX in a Plotly chart is shown as typed; use Unicode, <sub> and <sup>");
  around.needs(chart.library);
  const json = new Markup(JSON.stringify(spec).replaceAll("<", "\\u003c"));
  return html`<tl-chart role="group" aria-label="${chart.title || say("chart")}"
    data-library="${chart.library}" data-language="${chart.language}"
    style="--height:${Number(chart.height) || 0}px">
    <script type="application/json">${json}</script>
    <div class="chart-stage scrolls needs-script"></div>
    <div class="chart-stand-in">${picture ?? (data || remark(chart.title || say("chart")))}</div>
    ${data && html`<details class="needs-script" data-fold><summary>${say("chart_data")}</summary>${data}</details>`}
  </tl-chart>`;
}

function table({ title, columns, rows, count }: Described, { say }: Surroundings): Markup | false {
  if (count === 0) return false;
  const text = (x: unknown) =>
    typeof x === "object" && x !== null
      ? JSON.stringify(x).replace(/^(.{60}).+/s, "$1…")
      : String(x ?? "");
  const row = (values: unknown[]) =>
    html`<tr>${values.slice(0, MOST_COLUMNS).map((x) => html`<td>${text(x)}</td>`)}</tr>`;
  const shown = rows(MOST_ROWS);
  const isCut = count > shown.length || columns.length > MOST_COLUMNS;
  const part = { rows: shown.length, total: count };
  const table = html`<table>
    ${title && html`<caption>${title}</caption>`}
    <thead><tr>${columns.slice(0, MOST_COLUMNS).map((x) => html`<th>${x || "·"}</th>`)}</tr></thead>
    <tbody>${shown.map(row)}</tbody>
  </table>`;
  return html`${richBox(table)}${isCut && remark(say("chart_part", part))}`;
}
