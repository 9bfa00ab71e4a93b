// Shows the result's checklist that has this control's name, and a checkbox to confirm it.

import type { ChecklistData, ConfirmationControl, Context, Item, Label } from "../../messages";
import { all, button, create, element } from "../../page/dom";
import { nameLabel, valueLabel } from "../../results/context";
import { PrivateField } from "./field";

/** With more lines than this, there are buttons that tick all or none. */
const FEW = 8;

/** The value is "" until confirmed, then the checklist's stamp and the ticked indices. */
export class ConfirmationField extends PrivateField<ConfirmationControl> {
  private stamp = "";
  private lines = "";
  private facts = element("dl", "checklist-facts");
  private list = create("div", { className: "checklist", role: "group" });
  private shortcuts = element(
    "div",
    "actions",
    button(this.words("confirm_all"), () => this.tickAll(true)),
    button(this.words("confirm_none"), () => this.tickAll(false)),
  );

  constructor(input: HTMLInputElement, control: ConfirmationControl, context: Context) {
    super(input, control, context);
    const { box, list } = this;
    input.type = "checkbox";
    box.querySelector("label")?.removeAttribute("for");
    list.setAttribute("aria-labelledby", `${input.id}-label`);
    // Clears the confirmation before the form sees the event, so new ticks are unconfirmed.
    list.oninput = () => this.write("");
    const confirmer = element("label", "confirmer", input, this.words("confirm"));
    this.add(this.facts, list, this.shortcuts, confirmer);
  }

  /** The CSV cell is empty, since the checklist's own rows say what was confirmed. */
  override format() {
    return "";
  }

  override setting(value: string) {
    const [stamp, ...places] = value.split(" ");
    return stamp ? { stamp, ticked: places.map(Number) } : ({ omitted: true } as const);
  }

  override read() {
    const places = () => this.boxes().flatMap((box, at) => (box.checked ? at : []));
    return this.input.checked ? [this.stamp, ...places()].join(" ") : "";
  }

  override write(value: string) {
    this.input.checked = value !== "";
  }

  override redrawn(items: Item[]) {
    const item = items.find(({ name }) => name === this.control.name);
    const checklist = item?.kind === "checklist" ? item : undefined;
    this.box.classList.toggle("asking", checklist !== undefined);
    // An unchanged checklist is not redrawn, which keeps the reader's ticks and focus.
    if ((checklist?.stamp ?? "") === this.stamp) return;
    this.stamp = checklist?.stamp ?? "";
    this.input.checked = checklist?.confirmed ?? false;
    if (checklist) this.show(checklist);
  }

  private show({ facts, ticks }: ChecklistData): void {
    const { context } = this;
    this.facts.replaceChildren(
      ...facts.map(([name, fact]) => {
        const term = labelled("dt", "", nameLabel(name, context));
        return element("div", "", term, labelled("dd", "", valueLabel(fact, context)));
      }),
    );
    // If only a fact has changed, the reader confirms again but need not tick again.
    if (JSON.stringify(ticks) === this.lines) return;
    this.lines = JSON.stringify(ticks);
    this.list.replaceChildren(
      ...ticks.map(({ text, ticked, detail, note }) => {
        const box = create("input", { type: "checkbox", checked: ticked });
        const line = element("label", "", box, element("b", "", text));
        if (detail) line.append(" ", element("span", "checklist-detail", detail));
        if (note) line.append(" ", labelled("span", "checklist-note", nameLabel(note, context)));
        return line;
      }),
    );
    this.shortcuts.hidden = ticks.length <= FEW;
  }

  private boxes(): HTMLInputElement[] {
    return all(this.list, "input");
  }

  private tickAll(checked: boolean): void {
    for (const box of this.boxes()) box.checked = checked;
    this.enter("");
  }
}

const labelled = (tag: "dt" | "dd" | "span", className: string, { html }: Label) =>
  create(tag, { className, innerHTML: html });
