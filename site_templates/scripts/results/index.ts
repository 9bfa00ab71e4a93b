// Turns an experiment's result into HTML and files. It needs no DOM, so the build and the page
// share it.

import type { Context, Drawn, Item, Scalar } from "../messages";
import { nameText, phrase, within } from "./context";
import { csvCell, csvFile } from "./csv";
import type { Row } from "./kind";
import { kindOf } from "./known";
import { html } from "./markup";
import { svgFile } from "./standalone";
import { pictureTools } from "./tools";

const MOST_ANNOUNCED = 12;
const MOST_IN_HEADLINE = 4;

const isValue = (item: Item) => kindOf(item).announce !== undefined;

/**
 * Renders a result as its lead and the rest. The lead stays in view beside an experiment's
 * controls, so it holds the first few values as well as the first picture.
 */
export function renderResult(items: Item[], context: Context): Drawn {
  const picture = items.find((item) => kindOf(item).picture);
  const most = !picture ? Infinity : context.live ? MOST_IN_HEADLINE : 0;
  const headline = items.filter(isValue).slice(0, most);
  const pictures = picture ? [picture] : [];
  const leading = [...headline, ...pictures];
  const first = within(context, "lead");
  const rest = grouped(items.filter((item) => !leading.includes(item))).map((group, i) => {
    const scope = within(context, `item${i}`);
    return [drawn(group, scope), tools(group, scope)];
  });
  const main = drawn(picture ? pictures : headline, first);
  const above = picture && drawn(headline, within(context, "headline"));
  return {
    lead: (context.live ? html`${above}<div class="result-main">${main}</div>` : html`${main}`)
      .source,
    rest: html`${tools(pictures, first)}${rest}`.source,
  };
}

/** Groups consecutive values, which share one grid. Every other item is a group of its own. */
function grouped(items: Item[]): Item[][] {
  const groups: Item[][] = [];
  for (const item of items) {
    const last = groups.at(-1);
    if (last?.every(isValue) && isValue(item)) last.push(item);
    else groups.push([item]);
  }
  return groups;
}

function drawn(group: Item[], context: Context) {
  if (!group.some(isValue)) return group.map((item) => kindOf(item).draw(item, context));
  const values = group.map((item, i) => kindOf(item).draw(item, within(context, i)));
  return html`<dl class="readouts">${values}</dl>`;
}

const tools = (group: Item[], context: Context) =>
  group.map((item) => {
    const tables = kindOf(item).picture?.tables(item, context);
    return tables && pictureTools(item.name, tables, context);
  });

/** The first values as plain text, for one announcement by a screen reader. */
export const summarize = (items: Item[], context: Context): string =>
  items
    .flatMap((item) => kindOf(item).announce?.(item, context) ?? [])
    .slice(0, MOST_ANNOUNCED)
    .join("; ");

export function toSvg(item: Item, context: Context): string {
  const { picture } = kindOf(item);
  if (!picture) throw new TypeError(`${item.name} is not a picture`);
  return svgFile(nameText(item.name, context), picture.file(item, context));
}

/** Builds the CSV file: the settings, then the values, then every other item. */
export function toCsv(settings: [string, Scalar][], items: Item[], context: Context): string {
  const blocks = (item: Item) => kindOf(item).csv(item, context);
  const listed = (heading: string, rows: Row[]): Row[] =>
    rows.length ? [[phrase(heading, context), phrase("csv_value", context)], ...rows] : [];
  const settingRows = settings.map(([name, value]) => [
    nameText(name, context),
    csvCell(value, context),
  ]);
  return csvFile([
    listed("csv_setting", settingRows),
    listed("csv_result", items.filter(isValue).flatMap(blocks).flat()),
    ...items.filter((item) => !isValue(item)).flatMap(blocks),
  ]);
}
