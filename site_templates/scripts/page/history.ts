import { attempt } from "./attempt";

/** Replaces the URL, unless the page has none of its own, as under srcdoc, blob: or a sandbox. */
export function replaceAddress(address: URL): void {
  if (/^(about|blob|data):/.test(location.href)) return;
  attempt(() => history.replaceState(history.state, "", address));
}

/** Handles "#name" links under srcdoc, where a click would load the parent page into the frame. */
export function keepLinksInFrame(): void {
  if (!location.href.startsWith("about:")) return;
  addEventListener("click", (event) => {
    const name = (event.target as Element).closest("a[href^='#']")?.getAttribute("href");
    if (!name || event.defaultPrevented) return;
    event.preventDefault();
    location.hash = name;
  });
}

/** How the reader came: "navigate" is by a link or an address, not by a reload or by going back. */
export function arrival(): NavigationTimingType | undefined {
  const [entry] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return entry?.type;
}
