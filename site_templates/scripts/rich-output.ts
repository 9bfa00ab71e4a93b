// Loaded when a cell first shows HTML, Markdown, a formula or a chart.

import "./results/kinds";
import { richForms } from "./cells/rich";
import type { Context, Item } from "./messages";
import { provide } from "./page/scripts";
import { renderResult } from "./results";

const exported = {
  forms: richForms,
  draw(items: Item[], context: Context): string {
    const { lead, rest } = renderResult(items, context);
    return lead + rest;
  },
};

export type RichOutput = typeof exported;
provide(exported);
