// Tabs that follow the ARIA pattern. The document listens, since a cell may add tabs at any time.

import { all } from "./dom";

const tabsOf = (set: Element) => all(set, ":scope > [role=tablist] > [role=tab]");
const panelsOf = (set: Element) => all(set, ":scope > [role=tabpanel]");

export function selectTab(set: Element, chosen: number): void {
  const panels = panelsOf(set);
  tabsOf(set).forEach((tab, index) => {
    tab.setAttribute("aria-selected", String(index === chosen));
    tab.tabIndex = index === chosen ? 0 : -1;
    panels[index]?.classList.toggle("is-selected", index === chosen);
  });
}

export function setUpTabs(): void {
  document.addEventListener("click", (event) => move(event, (index) => index));
  document.addEventListener("keydown", (event) => {
    if (event.altKey) return;
    move(
      event,
      (index) => ({ ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 })[event.key],
    );
  });
  document.addEventListener("uncover", (event) => {
    for (const panel of event.composedPath()) {
      const set = panel instanceof HTMLElement && panel.role === "tabpanel" && panel.parentElement;
      if (set) selectTab(set, panelsOf(set).indexOf(panel));
    }
  });
}

/** If the event is on a tab, selects the one whose index `to` gives, and reports the change. */
function move(event: Event, to: (index: number) => number | undefined): void {
  const tab = (event.target as Element).closest<HTMLElement>("[data-tabs] [role=tab]");
  const set = tab?.closest("[data-tabs]");
  if (!tab || !set) return;
  const tabs = tabsOf(set);
  const wanted = to(tabs.indexOf(tab));
  if (wanted === undefined) return;
  event.preventDefault();
  const next = (wanted + tabs.length) % tabs.length;
  selectTab(set, next);
  tabs[next]?.focus();
  set.dispatchEvent(new Event("change", { bubbles: true }));
}
