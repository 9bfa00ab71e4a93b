// Makes a non-interactive copy of a link's target, which may be in this page or another.

import type { Previews } from "../messages";
import { HEADINGS } from "./arrival";
import { page } from "./config";
import { all, create, element } from "./dom";
import { load } from "./scripts";

const OPENERS = `${HEADINGS}, dt`;
const TOOLS = `script, button, input, select, textarea, iframe, fieldset, details details, form details,
  .needs-script, .without-script, .feedback, .chart-tools, .footnote-back, [role=status]`;
const UNFOLDED = ":scope > details[id]:not(.block-solution, .block-dropdown, .block-tip)";
const KEPT_DATA = /^data-(part|tone)/;

export type Excerpt = { content: HTMLElement; from: string };

export async function excerpt(link: HTMLAnchorElement): Promise<Excerpt | undefined> {
  const id = decodeURIComponent(link.hash.slice(1));
  if (link.pathname === location.pathname) {
    const target = link.ownerDocument.getElementById(id);
    if (!target?.closest(".prose")) return undefined;
    const parts = [target.closest(".math-display") ?? target];
    for (let last = parts[0]; last?.matches(OPENERS) && last.nextElementSibling; parts.push(last)) {
      last = last.nextElementSibling;
    }
    const copies = parts.map((x) => x.cloneNode(true));
    return { content: inert(copies, link), from: "" };
  }
  const previews = await load<Previews>(link.href.replace(/\.html([?#].*)?$/, ".previews.js"));
  if (!previews) return undefined;
  await Promise.all(previews.styles.map(addStyles));
  const { content } = create("template", {
    innerHTML: previews.parts[id] ?? previews.parts[""] ?? "",
  });
  return { content: inert([...content.childNodes], link), from: previews.title };
}

function addStyles(path: string): Promise<unknown> | undefined {
  if (document.querySelector(`link[href$="${path}"]`)) return undefined;
  const sheet = create("link", { rel: "stylesheet", href: `${page.root}${path}` });
  // Inserted before the site's stylesheet, which overrides some of these rules.
  document.querySelector("link[rel=stylesheet]")?.before(sheet);
  return new Promise((done) => {
    sheet.onload = sheet.onerror = done;
  });
}

function inert(parts: Node[], link: HTMLAnchorElement): HTMLElement {
  const copy = element("div", "preview-content", ...parts);
  for (const image of all(copy, "img[src]")) {
    image.setAttribute("src", new URL(image.getAttribute("src") ?? "", link.href).href);
  }
  for (const large of all(copy, ".stepper, [data-experiment]")) {
    large.replaceWith(...all(large, ".result-lead, figcaption"));
  }
  for (const row of all(copy, ":scope > tr")) {
    const [name, meaning] = row.children;
    row.replaceWith(element("b", "", ...(name?.childNodes ?? [])));
    copy.append(element("p", "", ...(meaning?.childNodes ?? [])));
  }
  for (const tool of all(copy, TOOLS)) tool.remove();
  // Only the target itself is unfolded. Resting the pointer on a link must not give away an answer.
  for (const fold of all<HTMLDetailsElement>(copy, UNFOLDED)) {
    fold.open ||= fold.id === decodeURIComponent(link.hash.slice(1));
  }
  for (const active of all(copy, `a, form, label, mark, ${HEADINGS}, :scope > :is(li, dt, dd)`)) {
    const isInline = active.matches("a, mark");
    const kind = active.matches(OPENERS) ? "preview-heading" : "";
    active.replaceWith(element(isInline ? "span" : "div", kind, ...active.childNodes));
  }
  for (const inner of all(copy, "*")) detach(inner);
  return copy;
}

/** Renames ids and drops script hooks, so that the copy is never mistaken for the original. */
function detach(inner: Element): void {
  for (const { name, value } of [...inner.attributes]) {
    const isOperative = /^(data-|tabindex|name|for|aria-(labelled|described)by)/.test(name);
    if (name === "id") inner.setAttribute(name, `tl-preview-${value}`);
    else if (isOperative && !KEPT_DATA.test(name)) inner.removeAttribute(name);
    else if (value.includes("url(#")) {
      inner.setAttribute(name, value.replaceAll("url(#", "url(#tl-preview-"));
    }
  }
}
