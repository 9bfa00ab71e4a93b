// The base class of controls whose HTML is a plain text field, and whose other parts a script adds.

import type { Control } from "../../messages";
import { one } from "../../page/dom";
import { phrase } from "../../results/context";
import { Field } from "./field";

export abstract class ScriptedField<C extends Control> extends Field<C> {
  protected add(...parts: Node[]): void {
    one(this.box, ".control-message").before(...parts);
  }

  protected words(key: string, values: Record<string, string | number> = {}): string {
    const texts = Object.entries(values).map(([name, x]) => [name, x.toLocaleString("en")]);
    return phrase(`input_${key}`, this.context, Object.fromEntries(texts));
  }
}

export function button(text: string, onclick: () => void): HTMLButtonElement {
  const made = document.createElement("button");
  return Object.assign(made, { type: "button", textContent: text, onclick });
}
