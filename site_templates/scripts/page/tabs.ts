// Tabs that follow the ARIA pattern.

import { all } from "./dom";

export function setUpTabs(set: HTMLElement): void {
  const tabs = all(set, ":scope > [role=tablist] > [role=tab]");
  const panels = all(set, ":scope > [role=tabpanel]");

  function select(chosen: number): void {
    tabs.forEach((tab, index) => {
      tab.setAttribute("aria-selected", String(index === chosen));
      tab.tabIndex = index === chosen ? 0 : -1;
      panels[index]?.classList.toggle("is-selected", index === chosen);
    });
  }

  tabs.forEach((tab, index) => {
    panels[index]?.addEventListener("uncover", () => select(index));
    tab.addEventListener("click", () => select(index));
    tab.addEventListener("keydown", (event) => {
      const moves = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: -1 };
      if (!(event.key in moves) || event.altKey) return;
      event.preventDefault();
      const next = (moves[event.key as keyof typeof moves] + tabs.length) % tabs.length;
      select(next);
      tabs[next]?.focus();
    });
  });
}
