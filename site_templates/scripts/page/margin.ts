// Repeats each footnote and cited work in the margin, beside its first mention. See margin.css.

import { all, create, one } from "./dom";
import { excerpt } from "./excerpts";

const MENTIONS = ".prose :is(.footnote-ref, .citation) a[href^='#']";
// A note could not float from these elements into the margin. Their links still have previews.
const ENCLOSED =
  ".wide, .scrolls, .footnotes, .side-note, .in-margin, .side-by-side, details, form, figure, " +
  "h2, h3, h4, h5, h6";
const LONGEST = 500;

export function setUpMargin(): void {
  const links = all<HTMLAnchorElement>(document, MENTIONS).filter((x) => !x.closest(ENCLOSED));
  const firsts = links.filter((x) => links.find(({ hash }) => hash === x.hash) === x);
  for (const link of firsts.filter((x) => !isBesideTheList(x))) void addNote(link);
}

/** Whether this is a citation in the section that lists the references anyway. */
function isBesideTheList(link: Element): boolean {
  const ends = link.closest(".citation") ? all(document, ".prose :is(h2, h3, ul.references)") : [];
  const next = ends.find((x) => link.compareDocumentPosition(x) & Node.DOCUMENT_POSITION_FOLLOWING);
  return next?.matches(".references") ?? false;
}

async function addNote(link: HTMLAnchorElement): Promise<void> {
  const found = await excerpt(link);
  if (!found || found.content.textContent.length > LONGEST) return;
  if (found.content.querySelector("pre, table, img, details, .math-display")) return;
  const mark = link.closest(".footnote-ref, .citation") ?? link;
  // The original is still at the end of the page, for the keyboard and for screen readers.
  const note = create("span", { className: "margin-note", ariaHidden: "true" });
  if (mark.matches(".footnote-ref")) note.dataset.number = link.textContent;
  else note.classList.add("cited-work");
  for (const copy of all(found.content, "[id]")) copy.removeAttribute("id");
  note.append(...found.content.childNodes);
  let last = mark;
  while (last.nextSibling instanceof Element && last.nextSibling.matches(".margin-note"))
    last = last.nextSibling;
  last.after(note);
  insets.observe(note);
}

/** A note inside a box must also clear the box's padding. This runs once the note is displayed. */
const insets = new ResizeObserver((entries) => {
  const { right } = one(document, ".prose").getBoundingClientRect();
  for (const { target } of entries) {
    const line = target.parentElement?.closest("p, li, dd, div");
    const inset = right - (line?.getBoundingClientRect().right ?? right);
    (target as HTMLElement).style.setProperty("--inset", `${inset}px`);
  }
});
