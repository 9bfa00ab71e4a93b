// A lesson's text as Markdown.

import Turndown from "turndown";
import { all, one } from "../page/dom";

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
  return `\n\n$${all.join(" ")}$`;
}
