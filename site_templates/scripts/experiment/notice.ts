// The warning about peeking (see samples.ts). It is inserted below the control that caused it.

import { one, spokenText } from "../page/dom";
import type { Field } from "./controls/field";

export class Notice {
  private box: HTMLElement;

  constructor(
    private form: HTMLFormElement,
    private fields: Field[],
  ) {
    this.box = one(form, ".fixed-notice");
  }

  /** Shows or hides the notice. `inHand` is the control in use, which must not move on screen. */
  show(peeked: Field[], inHand?: Element): void {
    for (const field of this.fields) field.box.classList.toggle("peeked", peeked.includes(field));
    const cause = peeked.find(({ box }) => inHand && box.contains(inHand)) ?? peeked[0];
    if (this.box.hidden === !cause) return;
    const top = () => inHand?.getBoundingClientRect().top ?? 0;
    const before = top();
    if (this.box.contains(document.activeElement))
      one(this.form, ".actions [data-action=new-sample]").focus({ preventScroll: true });
    cause?.box.after(this.box);
    this.box.hidden = !cause;
    if (!this.box.contains(inHand ?? null)) scrollBy({ top: top() - before, behavior: "instant" });
  }

  spoken(): string {
    return this.box.hidden ? "" : spokenText(one(this.box, "div"));
  }
}
