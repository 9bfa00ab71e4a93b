// Shows what a reference or a glossary term points to, on hover or focus.

import { isInWholeSite, say } from "./config";
import { create, element } from "./dom";
import { excerpt } from "./excerpts";

// Milliseconds of delay: enough to pass over a link, or to move from a link to its card.
const PAUSE = 250;
const MARGIN = 8;

export function setUpPreviews(): void {
  const card = create("div", { className: "preview", id: "tl-preview", role: "tooltip" });
  let wanted: HTMLAnchorElement | undefined;
  let timer: number | undefined;
  let isTouch = false;
  let pointedAt: EventTarget | null = null;

  async function show(link?: HTMLAnchorElement): Promise<void> {
    clearTimeout(timer);
    if (link === wanted) return;
    wanted?.removeAttribute("aria-describedby");
    wanted = link;
    card.remove();
    const found = link && (await excerpt(link));
    if (!link || !found || link !== wanted) return;
    card.replaceChildren(found.content, footer(link, found.from));
    document.querySelector("main")?.append(card);
    link.setAttribute("aria-describedby", card.id);
    position(card, link);
  }

  function follow({ target, pointerType }: PointerEvent): void {
    if (pointerType === "touch" || target === pointedAt) return;
    pointedAt = target;
    clearTimeout(timer);
    if (card.contains(target as Node)) return;
    timer = window.setTimeout(() => show(referenceAt(target) ?? focused()), PAUSE);
  }

  const focused = () => referenceAt(document.querySelector(":focus-visible"));
  // Not "pointerover", which also fires when the page scrolls under a resting pointer.
  document.addEventListener("pointermove", follow);
  document.addEventListener("pointerdown", ({ pointerType }) => {
    isTouch = pointerType === "touch";
  });
  document.addEventListener("focusin", ({ target }) => {
    if ((target as Element).matches(":focus-visible")) void show(focused());
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && show());
  document.addEventListener("click", (event) => {
    const link = referenceAt(event.target);
    // Touch has no hover, so a tap on a term shows its definition.
    if (isTouch && link?.matches(".term")) {
      event.preventDefault();
      void show(link === wanted ? undefined : link);
    } else if (!card.contains(event.target as Node)) void show();
  });
  for (const type of ["hashchange", "pagehide", "resize"]) addEventListener(type, () => show());
}

function referenceAt(target: EventTarget | null): HTMLAnchorElement | undefined {
  const link = target instanceof Element && target.closest(":is(.prose, .prerequisites) a[href]");
  if (!(link instanceof HTMLAnchorElement) || link.matches(".contents a, .footnote-back")) {
    return undefined;
  }
  const written = link.getAttribute("href") ?? "";
  const isLesson = /^(\.\.\/)?(?!assets\/)[\w-]+\/[^/]+\.html(#|$)/.test(written);
  return written.startsWith("#") || (isLesson && isInWholeSite) ? link : undefined;
}

function footer(link: HTMLAnchorElement, from: string): HTMLElement | string {
  const onward = (words: string, href: string) => create("a", { href, tabIndex: -1 }, words);
  const { source } = link.dataset;
  const further = source ? onward(say("term_source"), source) : "";
  return from && element("div", "preview-source", onward(from, link.href), further);
}

/** Places the card below the link if it fits, and otherwise on the side with more room. */
function position(card: HTMLElement, link: Element): void {
  const lines = link.getBoundingClientRect();
  const [above, below] = [lines.top - 56, innerHeight - lines.bottom];
  card.style.cssText = "";
  const isBelow = below >= card.offsetHeight + 2 * MARGIN || below >= above;
  card.style.maxHeight = `${Math.min(card.offsetHeight, (isBelow ? below : above) - 2 * MARGIN)}px`;
  const origin = card.getBoundingClientRect();
  const limit = document.documentElement.clientWidth - origin.width - MARGIN;
  const left = Math.max(MARGIN, Math.min(lines.left - 2 * MARGIN, limit));
  const top = isBelow ? lines.bottom + MARGIN : lines.top - MARGIN - origin.height;
  card.style.left = `${left - origin.left}px`;
  card.style.top = `${top - origin.top}px`;
}
