// Laying out a long page takes CPU time from Python, so off-screen blocks wait until it has
// started. See layout.css.

import { all } from "../page/dom";
import { arrival } from "../page/history";
import { untilParsed } from "../page/scripts";

// Milliseconds of layout per idle callback. It is short since the reader may be moving a slider.
const SLICE = 10;

/** Defers off-screen layout until `answered` resolves. Call it before the body is parsed. */
export async function skipOffScreenUntil(answered: Promise<void>): Promise<void> {
  if (!opensAtTop() || !CSS.supports("overflow-anchor", "auto") || !self.requestIdleCallback)
    return;
  const root = document.documentElement;
  root.classList.add("skipping");
  await untilParsed();
  const blocks = all(document, ".prose > *");
  // A skippable block is clipped to its box, so blocks near the viewport are laid out normally.
  const near = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) if (isIntersecting) letGo(target);
    },
    { rootMargin: "100% 0px" },
  );
  for (const block of blocks) near.observe(block);
  const onJump = () => landOnTarget(blocks);
  addEventListener("hashchange", onJump);
  await answered;
  let sliceEnds = 0;
  for (const block of blocks) {
    if (block.hasAttribute("data-laid-out")) continue;
    if (performance.now() > sliceEnds) {
      await new Promise((go) => requestIdleCallback(go));
      sliceEnds = performance.now() + SLICE;
    }
    keepingPlace(blocks, () => letGo(block));
  }
  near.disconnect();
  removeEventListener("hashchange", onJump);
  root.classList.remove("skipping");
}

/** Whether the page opens at its top. Any other position needs the true heights of all above it. */
function opensAtTop(): boolean {
  return arrival() === "navigate" && !location.hash && !location.search;
}

const letGo = (block: Element) => block.setAttribute("data-laid-out", "");

/** Lays out every block and scrolls to the link's target, which would otherwise move later. */
function landOnTarget(blocks: Element[]): void {
  blocks.forEach(letGo);
  document.querySelector(":target")?.scrollIntoView();
}

/** Keeps the scroll position across `change`. Scroll anchoring can fail after many changes. */
function keepingPlace(blocks: Element[], change: () => void): void {
  const first = blocks.find((x) => x.getBoundingClientRect().bottom > 0);
  const top = () => first?.getBoundingClientRect().top ?? 0;
  const before = top();
  change();
  if (Math.abs(top() - before) >= 1) scrollBy(0, top() - before);
}
