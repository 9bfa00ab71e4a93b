// Settings and results as one CSV file: blocks of rows with an empty row between them.

import type { Scalar } from "../messages";
import { type Context, nameLabel, nameText, valueLabel } from "./context";
import type { Row } from "./kind";
import { type DataColumn, rowsIn } from "./layer";

export const csvCell = (value: Scalar, context: Context): Scalar =>
  typeof value === "string" ? valueLabel(value, context).text : value;

export const csvTable = (title: string, columns: DataColumn[], context: Context): Row[] => [
  [nameText(title, context)],
  columns.map(({ name, label }) => (label ?? nameLabel(name, context)).text),
  ...Array.from({ length: rowsIn(columns) }, (_, i) =>
    columns.map(({ values }) => csvCell(values[i] ?? null, context)),
  ),
];

export function csvFile(blocks: Row[][]): string {
  const rows = blocks.flatMap((block) => (block.length ? [[], ...block] : [])).slice(1);
  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const line = (row: Row) => `${row.map(field).join(",")}${",".repeat(width - (row.length || 1))}`;
  return `\ufeff${rows.map((row) => `${line(row)}\r\n`).join("")}`;
}

const FORMULA = /^[\t\r\n]|^\s*[=+\-@＝＋－＠]/;
const NEGATIVE_NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/;

/** Formats a CSV field. A leading apostrophe keeps a spreadsheet from running text as a formula. */
function field(value: Scalar): string {
  if (typeof value !== "string") return String(value ?? "");
  const text = FORMULA.test(value) && !NEGATIVE_NUMBER.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}
