// Reading aids: marks the current section, makes wide boxes focusable, and recalls the masthead.

import { all, one } from "./dom";

/** Whether the reader has scrolled to a heading, or beyond it. */
export const isPassed = (heading: Element | null) =>
  heading && heading.getBoundingClientRect().top < innerHeight / 3;

export function followSections(): void {
  const links = all<HTMLAnchorElement>(document, ".section-bar a");
  const headings = links.map((link) =>
    document.getElementById(link.getAttribute("href")?.slice(1) ?? ""),
  );
  const mark = () => {
    const current = headings.findLastIndex(isPassed);
    for (const [i, link] of links.entries()) link.ariaCurrent = i === current ? "location" : null;
  };
  if (links.length > 0) addEventListener("scroll", mark, { passive: true });
}

const overflow = new ResizeObserver((entries) => {
  const wide = entries.map(({ target }) => target.scrollWidth > target.clientWidth + 1);
  for (const [i, { target }] of entries.entries()) {
    if (wide[i]) target.setAttribute("tabindex", "0");
    else target.removeAttribute("tabindex");
  }
});

/** Makes formulas and tables focusable while they overflow, so the keyboard can scroll them. */
export function watchOverflow(root: ParentNode): void {
  for (const box of all(root, ".scrolls, .math-long")) overflow.observe(box);
}

/** Brings the masthead back when the reader scrolls up, on screens where it is not sticky. */
export function recallMasthead(masthead: HTMLElement): void {
  let lowest = scrollY;
  let quietUntil = 0;
  // When a button makes the page scroll, the masthead must not cover what was scrolled into view.
  const dismiss = () => {
    quietUntil = performance.now() + 1000;
    masthead.classList.remove("recalled");
  };
  for (const type of ["click", "input"]) one(document, "main").addEventListener(type, dismiss);
  addEventListener("hashchange", dismiss);
  dismiss();
  let previous = scrollY;
  let height = 0;
  const follow = () => {
    // The browser also scrolls to keep the reader's place, when what is above changes its height.
    const { scrollHeight } = document.documentElement;
    const isResized = height > 0 && scrollHeight !== height;
    if (scrollY > previous || isResized || performance.now() < quietUntil) lowest = scrollY;
    height = scrollHeight;
    masthead.classList.toggle("recalled", lowest - scrollY > 40);
    previous = scrollY;
  };
  addEventListener("scroll", follow, { passive: true });
}
