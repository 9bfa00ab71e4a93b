import type { TextControl } from "../../messages";
import { ScriptedField } from "./scripted";

export class TextField extends ScriptedField<TextControl> {
  parse(text: string) {
    // Counts code points, as Python's len() does.
    return [...text].length <= this.control.most ? text : undefined;
  }

  setting(text: string) {
    return text;
  }

  override advice() {
    return this.words("text_long", { most: this.control.most });
  }
}
