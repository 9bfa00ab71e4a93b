// The bar above the lessons, which says when the LMS does not have all of the student's work.

import type { Sheet } from "../messages";
import { say } from "../page/config";
import { all, button, create, element, one } from "../page/dom";
import type { Progress } from "../progress/progress";
import { working } from "../progress/students";
import { merge } from "../progress/transfer";
import { saveHandIn } from "../questions/hand-in-file";

type Way = "save" | "open" | "finish";
/** The buttons that each notice offers, by the key of its message. */
const NOTICES = {
  review: ["save"],
  unsaved: ["save"],
  too_long: ["save"],
  elsewhere: ["open"],
  recheck: [],
  finish: ["finish"],
} satisfies Record<string, Way[]>;

export type Cause = keyof typeof NOTICES;

export class Notice {
  private bar = element("div", "notice");
  private shown = "";

  constructor(
    private units: Sheet[],
    private progress: Progress,
    private on: { opened(): void; finished(): void },
  ) {
    this.bar.setAttribute("role", "alert");
    one(document, "iframe").before(this.bar);
  }

  show(causes: Cause[]): void {
    if (String(causes) === this.shown) return;
    this.shown = String(causes);
    const offer = (way: Way) => button(say(`lms_do_${way}`), () => this[way]());
    const line = (cause: Cause) =>
      element("p", cause, say(`lms_${cause}`), " ", ...NOTICES[cause].map(offer));
    this.bar.replaceChildren(...causes.map(line));
  }

  /** Downloads a hand-in file for each lesson that has work. */
  private save(): void {
    const { entries } = this.progress;
    const slugs = [...entries.all.keys()].map(
      (name) => name.match(/^(?:answer|cell)\/(.*?)\//)?.[1],
    );
    const { name, number } = working(this.progress);
    for (const unit of this.units.filter(({ slug }) => slugs.includes(slug))) {
      saveHandIn(unit, { name: name || number, number }, entries);
    }
  }

  private open(): void {
    const chooser = create("input", {
      type: "file",
      multiple: true,
    });
    chooser.onchange = async () => {
      for (const file of chooser.files ?? []) {
        const { words, isTaken } = await merge(file, this.progress, false);
        if (isTaken) this.on.opened();
        else for (const line of all(this.bar, ".elsewhere")) line.append(" ", words);
      }
    };
    chooser.click();
  }

  private finish(): void {
    if (confirm(say("lms_confirm_finish"))) this.on.finished();
  }
}
