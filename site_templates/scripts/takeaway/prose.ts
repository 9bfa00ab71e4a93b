// A lesson's text as Markdown.

import Turndown from "turndown";
import { all, element, one } from "../page/dom";

const PLACE = "\ue000";
// A figure keeps its picture, unless that is a computed result, which only the page can draw.
const LEFT_OUT = `script, template, form, nav, button, svg, .cell-tools, .answer-key,
  .result:not(.figure > *), .result:has([data-part]),
  .visually-hidden, .needs-script, .footnote-back, .margin-note`;
// biome-ignore format: One line reads as a table.
const NUMERALS = { m: 1000, cm: 900, d: 500, cd: 400, c: 100, xc: 90, l: 50, xl: 40, x: 10, ix: 9, v: 5, iv: 4, i: 1 };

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
  for (const list of all<HTMLOListElement>(copy, "ol.lettered, ol:is([type=a], [type=i])")) {
    const items = all<HTMLLIElement>(list, ":scope > li");
    let number = list.reversed && !list.hasAttribute("start") ? items.length : list.start;
    for (const item of items) {
      number = item.value || number;
      const marker = item.style.listStyleType.match(/"(.*)"/)?.[1] ?? markerOf(number, list.type);
      (item.querySelector(":scope > p") ?? item).prepend(marker);
      item.replaceWith(element("div", "", ...item.childNodes));
      number += list.reversed ? -1 : 1;
    }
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

/** An item's marker in a list of the type a, A, i or I. */
function markerOf(number: number, type: string): string {
  const sign = (/a/i.test(type) ? letters(number) : roman(number)) || String(number);
  return `${/[AI]/.test(type) ? sign.toUpperCase() : sign}. `;
}

const letters = (n: number): string =>
  n > 0 ? letters(Math.floor((n - 1) / 26)) + String.fromCharCode(97 + ((n - 1) % 26)) : "";

function roman(n: number): string {
  const [sign, value] = Object.entries(NUMERALS).find(([, value]) => value <= n) ?? [];
  return value && n < 4000 ? sign + roman(n - value) : "";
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
