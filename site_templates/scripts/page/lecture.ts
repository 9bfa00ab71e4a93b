// Fills the screen with a stepper or an experiment, for a clicker to drive. See lecture.css.

import { all, one } from "./dom";

const FIELDS = "input, select, textarea, [contenteditable], [role=tab]";
const OUTCOME = "details:not([data-fold])";
const MOVES: Record<string, number> = {
  PageDown: 1,
  PageUp: -1,
  ArrowRight: 1,
  ArrowLeft: -1,
  " ": 1,
};

export function setUpLecture(button: HTMLElement): void {
  const root = document.documentElement;
  const shown = button.closest<HTMLElement>(".stepper, .experiment") ?? button;
  const move = shown.matches(".stepper") ? stepsOf(shown) : promptsOf(shown);
  let isOn = false;
  let place = 0;

  function toggle(): void {
    isOn = !isOn;
    if (isOn) place = scrollY;
    root.classList.toggle("lecturing", isOn);
    shown.classList.toggle("lecture", isOn);
    shown.setAttribute("tabindex", "-1");
    shown.dispatchEvent(new Event("relayout"));
    (isOn ? shown : button).focus({ preventScroll: true });
    // If the browser refuses fullscreen, the element still fills the window.
    if (isOn) root.requestFullscreen?.().catch(() => {});
    else {
      scrollTo({ top: place, behavior: "instant" });
      if (document.fullscreenElement) void document.exitFullscreen();
    }
  }

  button.onclick = toggle;
  addEventListener("fullscreenchange", () => isOn && !document.fullscreenElement && toggle());
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    if (!isOn || event.defaultPrevented || event.altKey || event.metaKey) return;
    if (key === "Escape") toggle();
    // A clicker's Page keys work wherever the focus is. Other keys go to a control that uses them.
    const users = `${FIELDS}, ${key === " " ? "button, summary" : ".stepper-bar"}`;
    if (!MOVES[key] || (!key.startsWith("Page") && (target as Element).closest(users))) return;
    event.preventDefault();
    move(MOVES[key]);
  });
}

const stepsOf = (stepper: Element) => (by: number) => one(stepper, `[data-move="${by}"]`).click();

/**
 * Returns a function that steps through each prompt's question, settings and explanation. Without
 * prompts, it moves the first slider.
 */
function promptsOf(form: Element): (by: number) => void {
  const prompts = all(form, ".prompt");
  const stages = prompts.flatMap((prompt) =>
    ["ask", "try", ...(prompt.querySelector(OUTCOME) ? ["explain"] : [])].map((stage) => ({
      prompt,
      stage,
    })),
  );
  let at = -1;
  return (by) => {
    const slider = form.querySelector<HTMLInputElement>("[type=range]");
    if (slider && prompts.length === 0) {
      slider.stepUp(by * Math.ceil(Number(slider.max) / 20));
      slider.dispatchEvent(new Event("input", { bubbles: true }));
      return;
    }
    at = Math.max(-1, Math.min(stages.length - 1, at + by));
    const { prompt, stage = "ask" } = stages[at] ?? {};
    for (const x of prompts) x.classList.toggle("asked", x === prompt);
    for (const fold of all<HTMLDetailsElement>(form, `.prompt ${OUTCOME}`))
      fold.open = stage === "explain" && !!prompt?.contains(fold);
    if (stage === "ask") form.dispatchEvent(new Event("restart"));
    else if (prompt && !prompt.matches(".tried")) one(prompt, "[data-try]").click();
    form.scrollTo(0, 0);
  };
}
