// The lesson as a notebook, with the reader's edits. Loaded when it is asked for.

import Turndown from "turndown";
import type { CellData, CellsConfig } from "./messages";
import { all, one } from "./page/dom";
import { provide } from "./page/scripts";

type Written = { data: CellData; code: string; box: Element | null };

const PLACE = "\ue000";
const LEFT_OUT = `script, template, form, nav, button, svg, .cell-tools, .result, .answer-key,
  .visually-hidden, .needs-script, .footnote-back`;

function asNotebook(written: Written[], { macros, workspace }: CellsConfig): string {
  const cells: object[] = [];
  const add = (cell_type: string, source: string, more = {}) => {
    if (source.trim())
      cells.push({ cell_type, id: `c${cells.length}`, metadata: {}, source, ...more });
  };
  const code = (source: string) => add("code", source, { execution_count: null, outputs: [] });
  const [opening = "", ...rest] = prose().split(PLACE);
  add(
    "markdown",
    opening.trim().replace(/\n|$/, (end) => `${definitions(macros)}${end}`),
  );
  const inside = workspace.folder && `${workspace.folder}/`;
  for (const [path, text] of Object.entries(workspace.modules)) {
    const name = path.startsWith(inside) ? path.slice(inside.length) : path;
    const folder = name.slice(0, Math.max(0, name.lastIndexOf("/")));
    if (folder) code(`import os\nos.makedirs(${JSON.stringify(folder)}, exist_ok=True)`);
    code(`%%writefile ${name}\n${text}`);
  }
  for (const cell of written) {
    code(cell.code);
    code(cell.data.checks);
    if (cell.box) add("markdown", rest.shift()?.trim() ?? "");
  }
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  return JSON.stringify(
    { cells, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 5 },
    null,
    1,
  );
}

/** From the page, where every number is computed already and every format looks the same. */
function prose(): string {
  const copy = document.createElement("div");
  copy.append(one(document, "h1").cloneNode(true), one(document, "[data-lesson]").cloneNode(true));
  for (const cell of all(copy, "[data-cell]")) cell.replaceWith(PLACE);
  for (const part of all(copy, LEFT_OUT))
    part.replaceWith(PLACE.repeat(part.textContent.split(PLACE).length - 1));
  for (const formula of all(copy, ".katex")) {
    const tex = formula.querySelector("annotation")?.textContent;
    const marks = formula.closest(".katex-display") ? "$$" : "$";
    formula.textContent = `${marks}${tex}${marks}`;
  }
  for (const link of all<HTMLAnchorElement>(copy, "a[href]:not([href^='#'])"))
    link.setAttribute("href", link.href);
  for (const image of all<HTMLImageElement>(copy, "img")) image.setAttribute("src", image.src);
  return new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced" })
    .keep(["table", "sub", "sup"])
    .addRule("formula", {
      filter: (node) => node.classList.contains("katex"),
      replacement: (_, node) => node.textContent ?? "",
    })
    .turndown(copy);
}

function definitions(macros: Record<string, string>): string {
  const all = Object.entries({ "\\tone": "#2", ...macros }).map(([name, body]) => {
    const count = Math.max(0, ...(body.match(/(?<=#)\d/g) ?? []).map(Number));
    return `\\def${name}${"#1#2#3#4#5#6#7#8#9".slice(0, 2 * count)}{${body}}`;
  });
  return Object.keys(macros).length > 0 ? `\n\n$${all.join(" ")}$` : "";
}

export type AsNotebook = typeof asNotebook;
provide(asNotebook);
