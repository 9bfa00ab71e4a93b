// The page where a teacher marks one question. theorylab/grade/marking_server.py saves each change.

import { all, create, element, jsonIn, one } from "./page/dom";

type Given = { points: number | null; comments: number[]; is_open: boolean };
type State = { comments: string[]; marks: Given[] };

const forms = all(document, "[data-paper]");
const onlyOpen = one<HTMLInputElement>(document, "#only-open");
const field = (form: Element, name: string) => one<HTMLInputElement>(form, `[name=${name}]`);
let state = jsonIn<State>(document, "#state");
let turn = Promise.resolve(true);
/** The status elements of the forms that have unsaved changes. */
const unsaved = new Set<Element>();

/**
 * Posts a change. Each is read only after the one before has been saved and shown, so an earlier
 * change never overwrites a later one.
 */
function send(change: () => object, status: HTMLElement, onSaved: () => void): Promise<boolean> {
  unsaved.add(status);
  turn = turn.then(async () => {
    const request = { method: "POST", body: JSON.stringify(change()) };
    const reply = await fetch(location.href, request).catch(() => undefined);
    const why = reply?.ok ? "" : ((await reply?.text()) ?? "'theorylab mark' is not running.");
    status.textContent = why ? `Not saved. ${why}` : "Saved";
    status.classList.toggle("failed", Boolean(why));
    if (why) return false;
    state = await reply?.json();
    unsaved.delete(status);
    onSaved();
    return true;
  });
  return turn;
}

function save(form: HTMLElement, paper: number): Promise<boolean> {
  const comment = field(form, "new");
  let sent = "";
  const change = () => {
    const typed = field(form, "points").value.trim().replace(",", ".");
    // Invalid text is sent as -1, since JSON turns NaN into null, which means "not marked".
    const points = typed === "" ? null : Number.isFinite(Number(typed)) ? Number(typed) : -1;
    const ticked = all<HTMLInputElement>(form, ".comments :checked").map((x) => Number(x.value));
    sent = comment.value;
    return { paper, points, comments: ticked, new: sent };
  };
  return send(change, one(form, ".saved"), () => {
    if (comment.value === sent) comment.value = "";
    show(sent.trim() ? form : undefined);
  });
}

/** Shows `state`. It ticks only new comments, as the teacher may have changed others since. */
function show(commented?: HTMLElement): void {
  for (const [paper, form] of forms.entries()) {
    const mark = state.marks[paper] as Given;
    form.classList.toggle("is-open", mark.is_open);
    const list = one(form, ".comments");
    for (const [place, text] of state.comments.entries()) {
      const label = (list.children[place] as HTMLElement | undefined) ?? newTick(list, place);
      const box = one<HTMLInputElement>(label, "input");
      if (!label.textContent || form === commented) box.checked ||= mark.comments.includes(place);
      one(label, "span").textContent = text;
      label.hidden = !text;
    }
  }
  const bank = one(document, "#bank > div");
  for (const text of state.comments.slice(bank.children.length / 2)) addToBank(bank, text);
  one(document, "#bank").hidden = state.comments.length === 0;
  const open = state.marks.filter((mark) => mark.is_open).length;
  one(document, ".tally [role=status]").textContent = `${open} of ${forms.length} to mark`;
}

function newTick(list: HTMLElement, place: number): HTMLElement {
  const box = create("input", { type: "checkbox", value: String(place) });
  return list.appendChild(element("label", "", box, element("span", "")));
}

function addToBank(bank: HTMLElement, value: string): void {
  const comment = bank.children.length / 2;
  const text = create("textarea", { value, ariaLabel: "Comment" });
  const status = element("div", "saved");
  text.onchange = () => send(() => ({ comment, text: text.value }), status, show);
  bank.append(text, status);
}

for (const [paper, form] of forms.entries()) {
  field(form, "points").value = String(state.marks[paper]?.points ?? "");
  form.oninput = () => unsaved.add(one(form, ".saved"));
  form.onchange = () => save(form, paper);
  form.onsubmit = async (event) => {
    event.preventDefault();
    const next = (await save(form, paper)) && forms.slice(paper + 1).find((x) => !x.hidden);
    if (!next) return;
    next.scrollIntoView();
    field(next, "points").focus({ preventScroll: true });
  };
}
onlyOpen.onchange = () => {
  for (const form of forms) form.hidden = onlyOpen.checked && !form.matches(".is-open");
};
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
show();
