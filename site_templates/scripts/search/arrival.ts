// After a search hit is followed: reveals the matching words, marks them, and scrolls to them.

import { HEADINGS, onArrival, uncover } from "../page/arrival";
import { all, element, lessonBlocks, textsIn } from "../page/dom";
import { key, type Query, readings } from "./query";

// Text in these is not marked: scripts redraw or own it, or it is only for screen readers.
const UNMARKED = ".katex-mathml, .visually-hidden, .result, script, svg, [contenteditable]";
const BLOCKS = `p, li, tr, dt, dd, pre, summary, figcaption, ${HEADINGS}, .option, .reason,
  .block-heading, .step-heading`;
const NOT_SEARCHED = ".contents *, .answer-key *, .result *, .feedback *";

export function markHits(): void {
  onArrival("find", (told) => {
    for (const mark of all(document, "mark.found")) {
      const holder = mark.parentElement;
      mark.replaceWith(...mark.childNodes);
      holder?.normalize();
    }
    const [id, words] = [told.get("in") ?? "", told.get("words") ?? ""];
    const start = document.getElementById(id);
    const blocks = blocksFrom(start).filter((x) => !x.matches(NOT_SEARCHED));
    const query = readings(words).find((x) => blocks.some((block) => score(block, x) > 0));
    if (start) uncover(start);
    (start ?? document.body).scrollIntoView();
    if (query) show(blocks, query);
    return id;
  });
}

function show(blocks: HTMLElement[], query: Query): void {
  const scores = blocks.map((block) => score(block, query));
  const best = blocks[scores.indexOf(Math.max(...scores))];
  if (!best) return;
  for (const block of blocks) {
    if (block === best || query.phrase.test(textOf(block))) markWords(block, query);
  }
  uncover(best);
  const mark = best.querySelector("mark.found") ?? best;
  // On a phone, a figure may be pinned over the top of the screen.
  const block = mark.closest(".step") ? "end" : "center";
  if (mark.getBoundingClientRect().bottom > innerHeight * 0.7) {
    (block === "end" ? best : mark).scrollIntoView({ block, inline: "nearest" });
  }
  best.tabIndex = -1;
  best.focus({ preventScroll: true });
}

/** The paragraphs and similar blocks in `start`, or in its section if `start` is a heading. */
function blocksFrom(start: Element | null): HTMLElement[] {
  const isSection = !start || start.matches(HEADINGS);
  const tops = start ? [start] : all(document, ".opening :is(h1, .summary)");
  const siblings =
    start?.parentElement?.matches(".prose, .stretch") === false
      ? [...start.parentElement.children]
      : lessonBlocks();
  for (const next of isSection ? siblings.slice(siblings.indexOf(start as HTMLElement) + 1) : []) {
    if (next.matches(HEADINGS)) break;
    tops.push(next);
  }
  return tops.flatMap((top) => {
    const inner = all(top, BLOCKS).filter((x) => !x.querySelector(BLOCKS));
    return inner.length > 0 && !top.matches(BLOCKS) ? inner : [top as HTMLElement];
  });
}

const textOf = (block: Element) => textsIn(block, UNMARKED).reduce((all, x) => all + x.data, "");

function score(block: Element, { words, phrase, keys }: Query): number {
  const text = textOf(block);
  const isNew = all(block, "strong").some((x) => keys.includes(key(textOf(x))));
  const count = words.filter((word) => word.test(text)).length;
  return count + (phrase.test(text) ? 100 : 0) + (isNew ? 1000 : 0);
}

/** Marks the whole phrase where `root` has it, and else each word. */
export function markWords(root: Element, { words, phrase }: Query): void {
  const texts = textsIn(root, `${UNMARKED}, mark`);
  const sought = texts.some((text) => phrase.test(text.data)) ? [phrase] : words;
  const pattern = new RegExp(`(?:${sought.map((x) => x.source).join("|")})[a-zÀ-ſ]*`, "gi");
  for (const text of texts) {
    for (const match of [...text.data.matchAll(pattern)].reverse()) {
      const found = text.splitText(match.index);
      found.splitText(match[0].length);
      found.replaceWith(element("mark", "found", found.data));
    }
  }
}
