import type { Context, Label } from "../messages";
import { isText, nameLabel, plainLabel, shown, valueLabel, within } from "./context";
import { type DataColumn, rowsIn } from "./layer";
import { swatch } from "./legend";
import { html, type Markup } from "./markup";
import { formatFor, numerals } from "./numbers";

/** A table whose first column heads the rows, in a box that scrolls if the table is too wide. */
export function dataTable(name: string, given: DataColumn[], context: Context): Markup {
  const columns = given.map((column) => ({ ...column, texts: column.texts ?? written(column) }));
  const attributes = columns.map((column) => html`data-part="${column.name}"${wording(column)}`);
  const heads = columns.map(
    ({ name, label }, i) => html`<th scope="col" ${attributes[i]}>
      ${swatch(name, within(context, i))}${heading(label ?? nameLabel(name, context))}
    </th>`,
  );
  const rows = Array.from({ length: rowsIn(columns) }, (_, row) => {
    const cells = columns.map(({ values, texts }, i) => {
      const value = values[row];
      const label = isText(value) ? valueLabel(value, context) : plainLabel(texts[row] ?? "");
      return i === 0 && label.text
        ? html`<th scope="row" ${attributes[i]}>${heading(label)}</th>`
        : html`<td ${attributes[i]}>${shown(label)}</td>`;
    });
    return html`<tr>${cells}</tr>`;
  });
  const caption = `${context.id}-caption`;
  return html`<div class="result-table" data-part="${name}" role="group" tabindex="0"
    aria-labelledby="${caption}">
    <table>
      <caption class="result-title" id="${caption}">${shown(nameLabel(name, context))}</caption>
      <thead><tr>${heads}</tr></thead>
      <tbody>${rows}</tbody>
    </table>
  </div>`;
}

function written({ values }: DataColumn): string[] {
  const format = formatFor(values.filter((value) => typeof value === "number"));
  return values.map((value) => (typeof value === "number" ? format(value) : String(value ?? "")));
}

/** A header cell's content. MathML gives it no accessible name, so hidden text is added. */
const heading = (label: Label): Markup =>
  label.html.includes("<math")
    ? html`<span aria-hidden="true">${shown(label)}</span>
      <span class="visually-hidden">${label.text}</span>`
    : shown(label);

function wording(column: DataColumn): Markup | undefined {
  const texts = column.values.filter(isText).filter(Boolean);
  if (numerals(texts)) return undefined;
  const long = texts.some((text) => text.length > 24);
  return html` class="result-words${long && " result-sentences"}"`;
}
