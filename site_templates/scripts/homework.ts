// Loaded by page.ts on a page that has seeded questions or written answers, or can be handed in.

import { setUpHandIn } from "./homework/hand-in";
import { setUpPreview } from "./homework/preview";
import { setUpVariants } from "./homework/variants";
import { Working } from "./homework/working";
import type { Sheet } from "./messages";
import { all, one } from "./page/dom";
import { provide } from "./page/scripts";
import type { Progress } from "./progress/progress";
import { lmsStore } from "./progress/storage";

async function setUpHomework(progress: Progress, sheet: Sheet): Promise<void> {
  // Storage is read first, or a new seed would overwrite the reader's stored one.
  await progress.refresh();
  for (const due of all(document, ".working > .due")) showDue(due);
  // An LMS knows who is working, and keeps each student's work apart itself.
  const bar = lmsStore() ? null : document.querySelector<HTMLElement>(".working > .who");
  const working = bar && new Working(bar, progress);
  for (const form of all(document, ".hand-in")) {
    setUpHandIn(form, sheet, progress, (student) => working?.claim(student) ?? true);
  }
  for (const box of all(document, ".question .written:not(.variants *)"))
    setUpPreview(box, progress);
  await Promise.all(all(document, "[data-variants]").map((x) => setUpVariants(x, sheet, progress)));
}

/** Shows the due date in the reader's time zone, and whether it has passed by their clock. */
function showDue(due: HTMLElement): void {
  const time = one<HTMLTimeElement>(due, "time");
  const moment = new Date(time.dateTime);
  const style = { dateStyle: "full", timeStyle: "short" } as const;
  time.textContent = moment.toLocaleString(document.documentElement.lang, style);
  one(due, "b").hidden = Date.now() < moment.getTime() + 60_000;
}

export type SetUpHomework = typeof setUpHomework;
provide(setUpHomework);
