// The field in which a reader answers `input()`.

import type { Question } from "../messages";
import { create, element } from "../page/dom";
import { words } from "./config";

/** Appends the field to a cell's box and returns its form, which the caller must remove. */
export function ask(
  box: HTMLElement,
  { awaits_answer: prompt, is_secret }: Question,
  onAnswer: (answer: string) => void,
): HTMLElement {
  const field = create("input", {
    type: is_secret ? "password" : "text",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: false,
  });
  const text = element(
    "span",
    prompt.trim() ? "" : "visually-hidden",
    prompt.trim() || words("answer"),
  );
  const send = element("button", "", words("send"));
  const form = element("form", "cell-question", element("label", "", text, field), send);
  form.onsubmit = (event) => {
    event.preventDefault();
    onAnswer(field.value);
  };
  box.append(form);
  field.focus();
  return form;
}
