// The tools below a picture: its data in a fold-out, and a button that downloads it.

import { type Context, type Label, nameLabel, phrase, shown, within } from "./context";
import type { Layer } from "./layer";
import { html, type Markup } from "./markup";
import { formatNumber } from "./numbers";
import { dataTable } from "./table";

export type Data = Pick<Layer, "rowCount" | "columns" | "shownColumns" | "remark"> & {
  heading?: Label;
};

/** The most rows shown under one picture, and in each of several tables. The CSV file has all. */
const [MOST_ROWS, MOST_OF_SEVERAL] = [200, 25];

export function pictureTools(name: string, data: Data[], context: Context): Markup {
  const title = html`<span class="visually-hidden">: ${nameLabel(name, context).text}</span>`;
  const download = html`<button type="button" class="quiet needs-script"
    data-download-chart="${name}">${phrase("chart_download", context)}${title}</button>`;
  const rows =
    data.length > 1 ? Math.min(Math.ceil(MOST_ROWS / data.length), MOST_OF_SEVERAL) : MOST_ROWS;
  const tables = data.map(({ rowCount, columns, shownColumns = columns, remark, heading }, i) => {
    const counts = { shown: formatNumber(rows), total: formatNumber(rowCount) };
    const said = remark ?? (rowCount > rows && phrase("chart_rows", context, counts));
    const over = html`${heading && html`<b>${shown(heading)}</b> `}${said}`;
    return [
      over.source && html`<p class="chart-rows">${over}</p>`,
      dataTable(name, shownColumns(rows), within(context, `data${i || ""}`)),
    ];
  });
  const fold = html`<details data-fold="${name}">
    <summary>${phrase("chart_data", context)}${title}</summary>${tables}
  </details>`;
  return html`<div class="chart-tools">${data.length > 0 && fold}${context.live && download}</div>`;
}
