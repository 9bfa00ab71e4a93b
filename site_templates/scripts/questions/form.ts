// A question on the page.

import type { SheetQuestion } from "../messages";
import { say } from "../page/config";
import { all, element, onAction, one, onSubmit, spokenText } from "../page/dom";
import { watchOverflow } from "../page/reading";
import type { Progress } from "../progress/progress";
import { kindOf, verdict } from "./answers";
import { inProgress, type Keeping } from "./keeping";

export function setUpQuestion(question: SheetQuestion, progress: Progress): void {
  const form = all(document, "[data-question]").find((x) => x.id === question.id);
  // A question with variants is set up by homework.ts, which picks the reader's variant.
  if (!form || question.variants > 1) return;
  progress.watch(bindQuestion(form, question, inProgress(question, progress)));
}

/** Wires up a question's form. Returns a function that updates it from the stored answer. */
export function bindQuestion(
  form: HTMLElement,
  question: SheetQuestion,
  answer: Keeping,
  variant = 0,
): () => void {
  const inputs = all<HTMLInputElement>(form, "[name=response]");
  const typed = question.options.length > 0 ? undefined : inputs[0];
  const radios = inputs.filter((x) => x.type === "radio");
  const isLong = typed?.type === "textarea";
  const isJudged = question.keys.length > 0;
  const rightKeys = question.keys[variant]?.options ?? [];
  const limit = question.attempts;
  const feedback = one(form, ".feedback");
  const status = one(form, "[role=status]:not(.question :is(.stepper, .cell) *)");
  const state = (kept = answer.get()) => JSON.stringify(kept && [kept.response, kept.attempts]);
  const given = () => inputs.filter((x) => x === typed || x.checked);
  const entered = () => given().map((x) => (isLong ? x.value : x.value.trim()));
  const objection = () => kindOf(question).objection(entered());
  let shown: string | undefined;
  let isOver = false;
  let hasRead = false;
  let takeBack = () => {};

  function show(): void {
    takeBack();
    const kept = answer.get();
    const response = kept?.response;
    shown = state(kept);
    form.removeAttribute("data-unchecked");
    // Several options may have been chosen before the question became a single choice.
    for (const radio of radios) radio.type = (response?.length ?? 0) > 1 ? "checkbox" : "radio";
    if (!typed) for (const input of inputs) input.checked = !!response?.includes(input.value);
    else if (entered()[0] !== (response?.[0] ?? "")) typed.value = response?.[0] ?? "";
    for (const clear of all(form, "[data-action=clear]")) clear.hidden = !response;
    const correct = response && verdict(question, response, variant);
    if (limit) showAttempts(limit - (kept?.attempts ?? 0), Boolean(correct));
    form.toggleAttribute("data-answered", limit ? isOver : Boolean(response));
    if (!response || correct === undefined) {
      tell(response ? objection() || "answer_saved" : "");
      return;
    }
    const partly = !typed && response.every((x) => rightKeys.includes(x));
    const chosen = all(form, "[data-option]").filter((x) =>
      response.includes(x.dataset.option ?? ""),
    );
    const reasons = chosen.map((x) => (rightKeys.length > 1 ? x : one(x, ".reason")));
    const solution = correct ? all(form, ".question-solution") : [];
    tell(correct ? "correct" : partly ? "incomplete" : "incorrect", [...reasons, ...solution]);
    form.dataset.outcome = correct ? "correct" : "incorrect";
  }

  function showDraft(): void {
    const draft = answer.draft?.get();
    if (isOver || !draft) return;
    // The options may have been ticked in a translation.
    const keys = draft.map((x) => question.sources.find((y) => y.options?.[x])?.options?.[x] ?? x);
    if (typed) typed.value = draft[0] ?? "";
    else for (const input of inputs) input.checked = keys.includes(input.value);
    showUnchecked();
    if (!isJudged) tell(objection());
  }

  function showUnchecked(): void {
    tell("");
    // An unmarked answer saves itself, so it is unchecked only if it is invalid, as "2^10" is.
    form.toggleAttribute("data-unchecked", isJudged || Boolean(typed?.value.trim()));
  }

  function showAttempts(left: number, correct: boolean): void {
    isOver = correct || left <= 0;
    const words = say(left > 0 ? "attempts_left" : "no_attempts", { left, limit });
    one(form, ".attempts").textContent = correct ? "" : words;
    const button = one(form, ".actions > .primary");
    button.ariaDisabled = String(isOver);
    // A disabled option would lose the focus.
    if (isOver && !typed && inputs.some((x) => x.matches(":focus"))) button.focus();
    if (typed) typed.readOnly = isOver;
    else for (const input of inputs) input.disabled = isOver;
  }

  function tell(words: string, details: Element[] = []): void {
    delete form.dataset.outcome;
    takeBack();
    feedback.replaceChildren(...(words ? [element("b", "verdict", say(words), " ")] : []));
    takeBack = repeatIn(feedback, details);
    watchOverflow(feedback);
  }

  function save(): void {
    if (objection()) {
      // An unmarked answer is saved automatically, so emptying the field must also delete it.
      if (!isJudged && !entered().join("").trim()) answer.clear();
      shown = state();
      tell(objection());
    } else {
      answer.set(entered());
      answer.draft?.set();
      show();
    }
  }

  function submit(): void {
    if (isOver) return;
    save();
    const told = [feedback, ...all(form, ".attempts")].map(spokenText);
    status.textContent = told.join(" ").trim();
  }

  function edited(): void {
    // An unmarked answer is saved at every key. That uses no attempt, and an unsaved answer would
    // not be handed in.
    if (isLong || (typed && !isJudged && !objection())) {
      save();
      return;
    }
    // Editing hides the feedback, which was about the response that was checked.
    showUnchecked();
    answer.draft?.set(given().map((x) => x.value));
  }

  onSubmit(form, submit);
  // Not on the form, where a cell, a widget or tabs in the question send these events too.
  for (const input of inputs) {
    input.oninput = edited;
    if (!isJudged) input.onchange = submit;
  }
  onAction(form, "clear", () => {
    answer.clear();
    answer.draft?.set();
    show();
    one<HTMLDetailsElement>(form, ".explanations").open = false;
    status.textContent = "";
    inputs[0]?.focus();
  });
  if (limit) showAttempts(limit, false);
  return () => {
    const hasChanged = state() !== shown;
    if (hasChanged) show();
    if (hasChanged || !hasRead) showDraft();
    hasRead = true;
  };
}

/**
 * Shows parts of the explanation in `box`. A copy of a cell or a stepper would not work, so a part
 * with one is moved there. Returns a function that moves those back.
 */
function repeatIn(box: Element, parts: Element[]): () => void {
  const moved: [place: Comment, part: Element][] = [];
  for (const part of parts) {
    if (part.querySelector(".cell, [data-stepper]")) {
      const place = new Comment();
      part.before(place);
      moved.push([place, box.appendChild(part)]);
      continue;
    }
    const copy = box.appendChild(part.cloneNode(true) as Element);
    for (const inner of [copy, ...all(copy, "[id]")]) inner.removeAttribute("id");
    copy.removeAttribute("data-option");
  }
  return () => {
    for (const [place, part] of moved.splice(0)) place.replaceWith(part);
  };
}
