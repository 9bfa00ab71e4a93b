// The tools below a picture: its data in a fold-out, and a button that downloads it.

import { type Context, type Label, nameText, phrase, shown, within } from "./context";
import { firstRows, type Layer, rowsIn } from "./layer";
import { html, type Markup } from "./markup";
import { fixed } from "./numbers";
import { dataTable } from "./table";

export type Tabulated = Pick<Layer, "columns" | "shownColumns" | "remark"> & { heading?: Label };

/** The most rows shown under one picture, and in each of several tables. The CSV file has all. */
const [MOST_ROWS, MOST_OF_SEVERAL] = [200, 25];

export function pictureTools(name: string, data: Tabulated[], context: Context): Markup {
  const title = html`<span class="visually-hidden">: ${nameText(name, context)}</span>`;
  const download = html`<button type="button" class="quiet needs-script"
    data-download-chart="${name}">${phrase("chart_download", context)}${title}</button>`;
  const rows =
    data.length > 1 ? Math.min(Math.ceil(MOST_ROWS / data.length), MOST_OF_SEVERAL) : MOST_ROWS;
  const rowsNote = (total: number) =>
    total > rows &&
    phrase("chart_rows", context, { shown: fixed(rows, 0), total: fixed(total, 0) });
  const tables = data.map(({ columns, shownColumns, remark, heading }, i) => {
    const table = shownColumns?.(rows) ?? firstRows(columns(), rows);
    const said = remark ?? rowsNote(rowsIn(columns()));
    const over = html`${heading && html`<b>${shown(heading)}</b> `}${said}`;
    return [
      over.source && html`<p class="chart-rows">${over}</p>`,
      dataTable(name, table, within(context, `data${i || ""}`)),
    ];
  });
  const fold = html`<details data-fold="${name}">
    <summary>${phrase("chart_data", context)}${title}</summary>${tables}
  </details>`;
  return html`<div class="chart-tools">${data.length > 0 && fold}${context.live && download}</div>`;
}
