// An author may name a control "id" or "dataset", which then hides that property of its form. So
// these helpers, and all code that holds a form, call its methods instead.

export function one<E extends Element = HTMLElement>(root: ParentNode, selector: string): E {
  const found = root.querySelector<E>(selector);
  if (!found) throw new Error(`The page lacks ${selector}`);
  return found;
}

export function all<E extends Element = HTMLElement>(root: ParentNode, selector: string): E[] {
  return [...root.querySelectorAll<E>(selector)];
}

/** The data that the build wrote into an element. */
export const jsonIn = <Data>(root: ParentNode, selector: string): Data =>
  JSON.parse(one(root, selector).textContent);

/** The lesson's blocks in order, whether or not they are grouped in stretches. */
export const lessonBlocks = () => all(document, ".prose > :not(.stretch), .stretch > *");

export function onAction(root: ParentNode, action: string, act: () => void): void {
  for (const control of all(root, `[data-action="${action}"]`)) control.onclick = act;
}

export function onSubmit(form: HTMLElement, act: () => void): void {
  // A frame without allow-forms sends no submit event, but Enter still clicks the button.
  one(form, ".primary:not([type=button])").onclick = form.onsubmit = (event: Event) => {
    event.preventDefault();
    act();
  };
}

type Tags = HTMLElementTagNameMap;

export function create<Tag extends keyof Tags>(
  tag: Tag,
  properties: Partial<Tags[Tag]>,
  ...content: (Node | string)[]
): Tags[Tag] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...content);
  return made;
}

export const element = (
  tag: keyof Tags,
  className: string,
  ...content: (Node | string)[]
): HTMLElement => create(tag, { className }, ...content);

/** `action` becomes the button's `data-action`. */
export function button(label: string, onclick: () => void, action?: string): HTMLButtonElement {
  const made = create("button", { type: "button", onclick }, label);
  if (action) made.dataset.action = action;
  return made;
}

/** The text for a screen reader: each formula once, and nothing that is hidden or folded. */
export function spokenText(source: Element): string {
  const copy = source.cloneNode(true) as Element;
  const unseen = "[aria-hidden], [hidden], annotation, script, .tab-panel:not(.is-selected)";
  for (const part of all(copy, unseen)) part.remove();
  for (const fold of all(copy, "details:not([open])")) {
    fold.replaceChildren(...all(fold, ":scope > summary"));
  }
  return copy.textContent.replace(/\s+/g, " ").trim();
}

export function download(name: string, type: string, content: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  create("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

let toastTimer: number | undefined;

export function toast(message: string): void {
  const region = one(document, "#tl-toast");
  region.replaceChildren(element("div", "", message));
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => region.replaceChildren(), 10_000);
}

/** Whether the browser asks to save data. If so, large files load only on request. */
export function savesData(): boolean {
  const { connection } = navigator as { connection?: { saveData?: boolean } };
  return Boolean(connection?.saveData) || matchMedia("(prefers-reduced-data: reduce)").matches;
}

/** The text nodes under `root`, without those in elements that match `except`. */
export function textsIn(root: Node, except: string): Text[] {
  if (root instanceof Text) return [root];
  if (root instanceof Element && root.matches(except)) return [];
  return [...root.childNodes].flatMap((child) => textsIn(child, except));
}
