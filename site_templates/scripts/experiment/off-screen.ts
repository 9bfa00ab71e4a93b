// Laying out a long page takes the processor from Python, so what is off screen waits for it.
// See layout.css.

import { all } from "../page/dom";
import { arrival } from "../page/history";
import { untilParsed } from "../page/scripts";

// Milliseconds of layout at a time: the reader may be moving a slider by then.
const SLICE = 10;

/** To be called before the body is parsed. In the end the page is as it would have been. */
export async function skipOffScreenUntil(answered: Promise<void>): Promise<void> {
  if (!opensAtTop() || !CSS.supports("overflow-anchor", "auto") || !self.requestIdleCallback)
    return;
  const root = document.documentElement;
  root.classList.add("skipping");
  await untilParsed();
  const blocks = all(document, ".prose > *");
  // A block that may be skipped is clipped to its box, so one that is near is let go.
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

/** A place that a link names or a browser remembers needs the true height of all above it. */
function opensAtTop(): boolean {
  return arrival() === "navigate" && !location.hash && !location.search;
}

const letGo = (block: Element) => block.setAttribute("data-laid-out", "");

/** A link's target would move as the blocks above it took their true height. */
function landOnTarget(blocks: Element[]): void {
  blocks.forEach(letGo);
  document.querySelector(":target")?.scrollIntoView();
}

/** A browser does this by itself, but may give up after several changes in a row. */
function keepingPlace(blocks: Element[], change: () => void): void {
  const first = blocks.find((x) => x.getBoundingClientRect().bottom > 0);
  const top = () => first?.getBoundingClientRect().top ?? 0;
  const before = top();
  change();
  if (Math.abs(top() - before) >= 1) scrollBy(0, top() - before);
}
