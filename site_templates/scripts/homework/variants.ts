// A seeded question: the reader's own variant, which counts, and others to practise on.

import type { Sheet, SheetQuestion } from "../messages";
import { all, element, onAction, one } from "../page/dom";
import { watchOverflow } from "../page/reading";
import type { Progress } from "../progress/progress";
import { unpackText } from "../python/payload";
import { answersTo } from "../questions/answers";
import { bindQuestion } from "../questions/form";
import { hash } from "../questions/hash";
import { inProgress, unkept } from "../questions/keeping";
import { setUpPreview } from "./preview";

type Variant = { form: string; answer: string };

export async function setUpVariants(box: HTMLElement, sheet: Sheet, progress: Progress) {
  const variants: Variant[] = JSON.parse(await unpackText(box.dataset.variants ?? ""));
  const { id } = one(box, "form");
  const question = sheet.questions.find((x) => x.id === id) as SheetQuestion;
  // A stored answer keeps its variant, even if it was imported from a browser with another seed.
  const answered = () => answersTo(question, progress.entries)[0]?.variant;
  const drawn = () => hash(`${seedOf(progress)} ${sheet.slug} ${id}`) % variants.length;
  let lastDrawn = drawn();
  let own = answered() ?? lastDrawn;
  let showing = own;
  let refresh = () => {};

  function show(index: number): void {
    showing = index;
    box.innerHTML = variants[index]?.form ?? "";
    const form = one<HTMLFormElement>(box, "form");
    const isOwn = index === own;
    if (!isOwn) markAsPractice(form, box.dataset.practice ?? "");
    refresh = isOwn
      ? bindQuestion(form, question, inProgress(question, progress, own), own)
      : bindQuestion(form, { ...question, attempts: 0 }, unkept(), index);
    refresh();
    for (const printed of all(document, "[data-answer-to]")) {
      if (printed.dataset.answerTo === id) printed.innerHTML = variants[index]?.answer ?? "";
    }
    const goTo = (next: number) => {
      show(next);
      Object.assign(one(box, ".question-prompt"), { tabIndex: -1 }).focus();
    };
    onAction(form, "another", () => goTo(another()));
    onAction(form, "mine", () => goTo(own));
    for (const written of all(form, ".written")) setUpPreview(written, progress);
    watchOverflow(box);
    box.dataset.ready = "";
  }

  /**
   * Picks the next practice variant. Two seeds can give the same numbers, so it skips any that
   * looks like the reader's own, whose solution it would reveal.
   */
  function another(): number {
    const after = variants.map((_, step) => (showing + step + 1) % variants.length);
    const differs = (x: number) =>
      [own, showing].every((y) => variants[x]?.form !== variants[y]?.form);
    return after.find(differs) ?? showing;
  }

  // A change of language has already opened the hints that were open in the other one.
  const wereOpen = all<HTMLDetailsElement>(box, "details").map((fold) => fold.open);
  show(own);
  for (const [n, fold] of all<HTMLDetailsElement>(box, "details").entries()) {
    fold.open ||= Boolean(wereOpen[n]);
  }
  progress.watch(() => {
    // Emptying the field to correct an answer must not change the numbers.
    const nowDrawn = drawn();
    const assigned = answered() ?? (nowDrawn === lastDrawn ? own : nowDrawn);
    lastDrawn = nowDrawn;
    if (assigned === own) refresh();
    else {
      own = assigned;
      show(own);
    }
  });
}

function seedOf(progress: Progress): string {
  const seed = progress.get("seed/own")?.value ?? Math.random().toString(36).slice(2);
  if (!progress.get("seed/own")) progress.set("seed/own", { value: seed });
  return seed;
}

function markAsPractice(form: HTMLFormElement, words: string): void {
  form.dataset.practice = "";
  for (const counted of all(form, ".question-points, .attempts")) counted.remove();
  one(form, ".eyebrow").append(element("span", "", ` · ${words}`));
  one(form, "[data-action=mine]").hidden = false;
}
