import type { ChoiceControl } from "../../messages";
import { Field } from "./field";

export class ChoiceField extends Field<ChoiceControl> {
  parse(text: string) {
    return this.chosen(text)?.text;
  }

  override setting(text: string) {
    return this.chosen(text)?.value ?? null;
  }

  private chosen(text: string) {
    return this.control.choices.find((choice) => choice.text === text);
  }
}
