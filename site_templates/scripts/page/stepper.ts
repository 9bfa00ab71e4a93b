import { all, one, spokenText } from "./dom";
import { feature, reveal } from "./spotlight";

export function setUpStepper(stepper: HTMLElement): void {
  // A step may hold another stepper, or a question with a status of its own.
  const story = one(stepper, ".stepper-story");
  const steps = all(story, ":scope > .steps > .step");
  const bar = one(story, ".stepper-bar");
  const buttons = all(bar, "[data-move]");
  let current = 0;

  function show(index: number): void {
    current = index;
    for (const [i, step] of steps.entries()) step.classList.toggle("current", i === index);
    const parts =
      steps[index]?.dataset.parts?.split(" ").filter(Boolean).map(decodeURIComponent) ?? [];
    stepper.classList.toggle("has-emphasis", parts.length > 0);
    for (const part of all(stepper, "[data-part]")) {
      part.classList.toggle("emphasised", parts.includes(part.dataset.part ?? ""));
    }
    feature(stepper, parts);
    one(stepper, ".stepper-count").textContent = `${index + 1} / ${steps.length}`;
    // Not `disabled`, which would drop the keyboard's focus on the last step.
    for (const button of buttons) {
      button.ariaDisabled = String(!steps[index + Number(button.dataset.move)]);
    }
  }

  function move(by: number): void {
    const step = steps[current + by];
    if (!step) return;
    show(current + by);
    reveal(stepper);
    one(story, ":scope > [role=status]").textContent = spokenText(step);
  }

  for (const button of buttons) button.onclick = () => move(Number(button.dataset.move));
  bar.onkeydown = (event) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (by && !event.altKey && !event.metaKey) move(by);
  };
  for (const [i, step] of steps.entries()) step.addEventListener("uncover", () => show(i));
  stepper.addEventListener("relayout", () => show(current));
  show(0);
}
