// Loaded by page.ts on a page that has seeded questions, or that can be handed in.

import { setUpHandIn } from "./homework/hand-in";
import { setUpVariants } from "./homework/variants";
import { all } from "./page/dom";
import { provide } from "./page/scripts";
import type { Progress } from "./progress/progress";

async function setUpHomework(progress: Progress, slug: string): Promise<void> {
  // Storage must have been read, or a second seed would replace the reader's own.
  await progress.change(new Map());
  for (const form of all<HTMLFormElement>(document, ".hand-in")) setUpHandIn(form, slug, progress);
  await Promise.all(all(document, "[data-variants]").map((x) => setUpVariants(x, slug, progress)));
}

export type SetUpHomework = typeof setUpHomework;
provide(setUpHomework);
