/** Makes a button. `action` is the name by which styles and other scripts find it. */
export function button(text: string, onclick: () => void, action?: string): HTMLButtonElement {
  const made = document.createElement("button");
  if (action) made.dataset.action = action;
  return Object.assign(made, { type: "button", textContent: text, onclick });
}
