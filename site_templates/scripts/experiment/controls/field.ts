// What every kind of control can do. Each has a twin in theorylab/execute/controls/.

import type { Context, Control, Item, Setting } from "../../messages";
import { one } from "../../page/dom";

export type Value = Control["default"];
export type Values = Record<string, Value>;

// Servers refuse an address of more than about 8,000 characters.
const LONGEST_IN_LINK = 3500;

export abstract class Field<C extends Control = Control> {
  /** The control with its label and its message. */
  readonly box: HTMLElement;

  constructor(
    readonly input: HTMLInputElement,
    readonly control: C,
    readonly context: Context,
  ) {
    this.box = input.closest(".control") ?? input;
  }

  /** The value that a text means, if the control can take it. */
  abstract parse(text: string): C["default"] | undefined;

  abstract setting(value: C["default"]): Setting;

  /** The value in its field and in a spreadsheet. */
  format(value: C["default"]): string {
    return String(value);
  }

  /** The value in a link, unless a link cannot hold it. */
  inLink(value: C["default"]): string | undefined {
    const text = this.format(value);
    return new URLSearchParams({ text }).toString().length > LONGEST_IN_LINK ? undefined : text;
  }

  /** What the reader has entered, if it is valid. */
  read(): C["default"] | undefined {
    return this.parse(this.input.value);
  }

  write(value: C["default"]): void {
    this.input.value = this.format(value);
  }

  /** Sets a value as the reader would. */
  enter(value: C["default"]): void {
    this.write(value);
    this.announceChange();
  }

  /** The results have been drawn anew. */
  redrawn(_items: Item[]): void {}

  protected announceChange(): void {
    this.input.dispatchEvent(new Event("change", { bubbles: true }));
  }

  /** What to tell a reader whose entry is not valid. */
  advice(): string {
    return "";
  }

  tell(words: string): void {
    const message = one(this.box, ".control-message");
    if (message.textContent !== words) message.textContent = words;
  }
}
