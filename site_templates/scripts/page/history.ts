/** Does nothing where the page has no address of its own, as under srcdoc, blob: or a sandbox. */
export function replaceAddress(address: URL): void {
  try {
    if (!/^(about|blob|data):/.test(location.href))
      history.replaceState(history.state, "", address);
  } catch {}
}

/** Under srcdoc, "#name" is a place in the page around the frame, which a click would load in it. */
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
