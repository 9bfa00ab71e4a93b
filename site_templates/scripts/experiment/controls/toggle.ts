import type { ToggleControl } from "../../messages";
import { Field } from "./field";

export class ToggleField extends Field<ToggleControl> {
  parse(text: string) {
    return text === "true" || (text === "false" ? false : undefined);
  }

  override read() {
    return this.input.checked;
  }

  override write(value: boolean) {
    this.input.checked = value;
  }
}
