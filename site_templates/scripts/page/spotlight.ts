// Keeps the results that a step refers to on screen together with its text. See figures.css.

import { all, one } from "./dom";

/** For each named part, moves the first result that shows it to the top. */
export function feature(stepper: HTMLElement, parts: string[]): void {
  const children = all(stepper, ":scope > .result > *");
  const results = children.filter((x) => !x.matches(".chart-tools"));
  const shows = (result: HTMLElement, part: string) =>
    [result, ...all(result, "[data-part]")].some((x) => x.dataset.part === part);
  const needed = parts.map((part) => results.find((result) => shows(result, part)));
  const mark = (featured: (HTMLElement | undefined)[]) => {
    for (const [i, child] of children.entries()) {
      child.classList.toggle("featured", featured.includes(child));
      const belongs = child.matches(".chart-tools") && featured.includes(children[i - 1]);
      child.classList.toggle("featured-tools", belongs);
    }
  };
  stepper.style.removeProperty("--excess");
  stepper.style.setProperty("--results", String(children.length));
  // The first result also stays at the top, if there is room.
  mark([results[0], ...needed]);
  if (parts.length === 0 || needed.includes(results[0])) return;
  const { top, bottom } = extent(stepper);
  if (bottom - top > innerHeight - headroom(stepper)) mark(needed);
}

/** Scrolls the step into view unless it already is. If it is too tall, its top is shown. */
export function reveal(stepper: HTMLElement): void {
  const whole = extent(stepper);
  // On a narrow screen, the chart shrinks to make room for a long step.
  const excess = Math.ceil(whole.bottom - whole.top - innerHeight);
  if (excess > 0) stepper.style.setProperty("--excess", `${excess}px`);
  const { top, bottom } = extent(stepper);
  const spare = top - headroom(stepper);
  // Scrolls the stepper to the very top, so that its buttons need not move again on the next step.
  if (spare < 0 || bottom > innerHeight) scrollBy({ top: spare, behavior: "instant" });
}

function extent(stepper: HTMLElement): { top: number; bottom: number } {
  const boxes = all(stepper, ".featured, .steps").map((x) => x.getBoundingClientRect());
  const bar = one(stepper, ".stepper-bar");
  const isBarOnTop = getComputedStyle(bar).position === "sticky";
  return {
    top: Math.min(...boxes.map((x) => x.top)) - (isBarOnTop ? bar.offsetHeight : 0),
    bottom: Math.max(...boxes.map((x) => x.bottom)),
  };
}

/** The pixels kept free at the top of the screen for the section bar. */
function headroom(stepper: HTMLElement): number {
  return Number.parseFloat(getComputedStyle(one(stepper, ".stepper-story")).top) || 0;
}
