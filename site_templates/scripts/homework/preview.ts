// Previews a written answer as the teacher will see it.

import { jsonIn, one } from "../page/dom";
import { addMathStyles, later } from "../page/later";
import { watchOverflow } from "../page/reading";
import type { Progress } from "../progress/progress";
import type { RichOutput } from "../rich-output";

export function setUpPreview(box: HTMLElement, progress: Progress): void {
  const field = one<HTMLTextAreaElement>(box, "textarea");
  const preview = one(box, ".written-preview > div");
  const macros = jsonIn<Record<string, string>>(document, "#tl-macros");
  let shown = "";

  async function show(): Promise<void> {
    if (field.value === shown) return;
    // If the script fails to load, no preview is shown, but the answer is still saved.
    const rich = await later<RichOutput>("rich-output").catch(() => undefined);
    if (!rich) return;
    addMathStyles();
    shown = field.value;
    preview.innerHTML = rich.forms(macros).writing(shown);
    one(box, ".written-preview").hidden = !shown.trim();
    watchOverflow(preview);
  }

  field.addEventListener("input", show);
  progress.watch(() => void show());
}
