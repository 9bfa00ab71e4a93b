// A lesson's text as Markdown.

import Turndown from "turndown";
import { all, element, one } from "../page/dom";

const PLACE = "\ue000";
const LEFT_OUT = `script, template, form, nav, button, svg, .cell-tools, .result, .answer-key,
  .visually-hidden, .needs-script, .footnote-back, .margin-note`;

/** The text before the first cell, and after each. */
export function proseAroundCells(macros: Record<string, string>): string[] {
  const whole = prose();
  const [opening = "", ...rest] = whole.split(PLACE).map((text) => text.trim());
  const hasMacros = Object.keys(macros).length > 0 || whole.includes("\\tone");
  const defined = hasMacros ? definitions(macros) : "";
  return [opening.replace(/\n|$/, (end) => `${defined}${end}`), ...rest];
}

/** Converts the rendered page, where numbers are computed and all source formats look alike. */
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
  // Markdown has only numbered lists, and the text may refer to an item by its letter.
  for (const item of all(copy, "ol.lettered > li").reverse()) {
    (item.querySelector(":scope > p") ?? item).prepend(item.style.listStyleType.slice(1, -1));
    item.replaceWith(element("div", "", ...item.childNodes));
  }
  const turndown = new Turndown({ headingStyle: "atx", codeBlockStyle: "fenced" });
  // Jupyter pairs dollar signs both before and after it reads the Markdown.
  turndown.escape = (text) =>
    Turndown.prototype.escape(text).replaceAll("<", "&lt;").replaceAll("$", "<span>&#36;</span>");
  return turndown
    .keep(["table", "sub", "sup"])
    .addRule("struck", { filter: ["del", "s"], replacement: (content) => `<del>${content}</del>` })
    .addRule("summary", {
      filter: (node) => node.matches("summary") && isFolded(node.parentElement),
      replacement: (content) => `<summary>\n\n${content.trim()}\n\n</summary>\n\n`,
    })
    .addRule("fold-out", {
      filter: isFolded,
      replacement: (content) => `\n\n<details>\n${content.trim()}\n\n</details>\n\n`,
    })
    .addRule("formula", {
      filter: (node) => node.classList.contains("katex"),
      replacement: (_, node) => node.textContent ?? "",
    })
    .turndown(copy);
}

/** A fold-out with a cell is left open, since a tag cannot span a notebook's cells. */
function isFolded(node: Element | null): boolean {
  return Boolean(node?.matches("details") && !node.textContent.includes(PLACE));
}

function definitions(macros: Record<string, string>): string {
  const all = Object.entries({ "\\tone": "#2", ...macros }).map(([name, body]) => {
    const count = Math.max(0, ...(body.match(/(?<=#)\d/g) ?? []).map(Number));
    return `\\def${name}${"#1#2#3#4#5#6#7#8#9".slice(0, 2 * count)}{${body}}`;
  });
  return `\n\n$${all.join(" ")}$`;
}
