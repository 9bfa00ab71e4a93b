import type { TextControl } from "../../messages";
import { Field } from "./field";

export class TextField extends Field<TextControl> {
  parse(text: string) {
    // Counts code points, as Python's len() does.
    return [...text].length <= this.control.most ? text : undefined;
  }

  override advice() {
    return this.words("text_long", { most: this.control.most });
  }
}
