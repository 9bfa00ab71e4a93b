// The "learned" mark of a lesson, and the marks and scores in a unit list.

import type { Progress } from "../progress/progress";
import { learnedName } from "../progress/records";
import { results } from "../questions/score";
import { lessonSheet, page, say } from "./config";
import { all, element, one } from "./dom";

// A single-file page lists its own lesson too.
const sheets = [...(page.questions ?? []), lessonSheet()];

export function setUpMark(box: HTMLInputElement, slug: string, progress: Progress): void {
  const name = learnedName(slug);
  box.onchange = () => (box.checked ? progress.set(name, {}) : progress.remove(name));
  progress.watch(() => {
    box.checked = Boolean(progress.get(name));
  });
}

export function setUpUnitList(progress: Progress): void {
  // Storage is read at every keystroke, so searching a long page each time would slow typing.
  const [units, tallies] = [all(document, "[data-unit]"), all(document, "[data-tally]")];
  progress.watch(() => {
    for (const unit of units) showUnit(unit, progress);
    const learned = units.filter((unit) => unit.classList.contains("is-learned")).length;
    for (const tally of tallies) tally.textContent = say("tally", { learned, total: units.length });
  });
}

function showUnit(unit: HTMLElement, progress: Progress): void {
  const { unit: slug = "" } = unit.dataset;
  const sheet = sheets.find((x) => x?.slug === slug);
  const marked = sheet ? results(sheet, progress.entries) : [];
  const answers = marked.flatMap((x) => x ?? []);
  const right = answers.filter(({ share }) => share === 1).length;
  const learned = Boolean(progress.get(learnedName(slug)));
  unit.classList.toggle("is-learned", learned);
  one(unit, ".unit-progress").replaceChildren(
    learned ? element("b", "", `✓ ${say("learned")}`) : "",
    answers.length > 0
      ? element("span", "", " ", say("score", { right, total: marked.length }))
      : "",
  );
}
