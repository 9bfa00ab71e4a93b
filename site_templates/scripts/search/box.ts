// The search box and its list of hits.

import type { SearchPage } from "../messages";
import { fragmentFor } from "../page/arrival";
import { page, say } from "../page/config";
import { courseMap } from "../page/course";
import { all, element, one } from "../page/dom";
import { load } from "../page/scripts";
import { markWords } from "./arrival";
import { type Query, readings } from "./query";
import { type Hit, ranked } from "./ranking";

const MOST_HITS = 30;

export function setUpSearch(box: HTMLElement): void {
  const input = one<HTMLInputElement>(box, "input");
  const [status, list] = [one(box, "[role=status]"), one(box, ".hits")];
  let announcement: number | undefined;

  async function search(): Promise<void> {
    box.classList.add("open");
    const map = await courseMap();
    const pages = map && (await load<SearchPage[]>(`${page.root}${map.search}`));
    const typed = input.value;
    let hits: HTMLElement[] = [];
    let count = 0;
    for (const query of readings(typed)) {
      if (!map || !pages || count > 0) break;
      const found = ranked(query, pages, map.terms);
      hits = found.slice(0, MOST_HITS).map((hit) => shown(hit, query, () => leave(typed)));
      count = new Set(found.map((hit) => hit.page)).size;
    }
    list.replaceChildren(...hits);
    const outcome = !pages ? "search_failed" : count > 0 ? "found" : "not_found";
    clearTimeout(announcement);
    announcement = window.setTimeout(() => {
      status.textContent = typed.trim() ? say(outcome, { count }) : "";
    }, 300);
  }

  function remember(search: string | undefined): void {
    if (history.state?.search !== search) history.replaceState({ ...history.state, search }, "");
  }

  /** Saves the query in the history entry, so that Back restores the hits, and returns it. */
  function leave(typed: string): string {
    remember(typed);
    close();
    return typed;
  }

  function close(): void {
    box.classList.remove("open");
    if (box.contains(document.activeElement)) (document.activeElement as HTMLElement).blur();
  }

  function restore(): void {
    const typed = history.state?.search;
    if (typeof typed !== "string") return;
    input.value = typed;
    remember(undefined);
    input.focus({ preventScroll: true });
    void search();
  }

  box.onkeydown = async (event) => {
    if (event.isComposing) return;
    const stops = [input, ...all(list, "a")];
    const by = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (by) {
      event.preventDefault();
      stops.at((stops.indexOf(event.target as HTMLElement) + by) % stops.length)?.focus();
    } else if (event.key === "Escape") {
      input.focus();
      input.value = "";
      await search();
    } else if (event.key === "Enter" && event.target === input) {
      await search();
      list.querySelector("a")?.click();
    } else if (/^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey)
      input.focus();
  };
  input.oninput = search;
  input.onfocus = () => box.matches(".open") || search();
  for (const type of ["pointerdown", "focusin"]) {
    document.addEventListener(type, ({ target }) => box.contains(target as Node) || close());
  }
  for (const type of ["pageshow", "popstate"]) addEventListener(type, restore);
  if (location.hash === "#tl-search") input.focus();
}

function shown(hit: Hit, query: Query, leave: () => string): HTMLElement {
  const { page: found, anchor, heading, text } = hit;
  const link = document.createElement("a");
  link.textContent = heading ? `${found.title} › ${heading}` : found.title;
  link.setAttribute("href", `${page.root}${found.address}${anchor && `#${anchor}`}`);
  link.onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const address = new URL(link.href);
    address.hash = fragmentFor("find", { words: leave(), in: anchor });
    if (address.pathname === location.pathname) address.search = location.search;
    location.assign(address);
  };
  const at = [query.phrase, ...query.words].map((x) => text.search(x)).find((x) => x >= 0) ?? 0;
  const from = at > 50 ? Math.min(at, text.indexOf(" ", at - 50) + 1) : 0;
  const cut = `${from > 0 ? "…" : ""}${text.slice(from, at + 120)}`;
  const excerpt = element("div", "", at + 120 < text.length ? `${cut}…` : cut);
  markWords(excerpt, query);
  return element("li", "", link, excerpt);
}
