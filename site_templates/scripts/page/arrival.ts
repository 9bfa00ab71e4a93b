// A link can tell the next page what to show. It uses the fragment, which no server sees.

import { replaceAddress } from "./history";

/** Calls `arrive` for a fragment `#tl-KIND?…`, and sets the fragment to the id it returns. */
export function onArrival(kind: string, arrive: (told: URLSearchParams) => string): void {
  const check = () => {
    const [name, query] = location.hash.split("?");
    if (name !== `#tl-${kind}`) return;
    const hash = arrive(new URLSearchParams(query));
    const asked = location.hash;
    const tidy = () => {
      if (location.hash !== asked) return;
      replaceAddress(Object.assign(new URL(location.href), { hash }));
    };
    // Waits for the load, since until then the browser would scroll to the new fragment.
    if (document.readyState === "complete") tidy();
    else addEventListener("load", () => setTimeout(tidy));
  };
  addEventListener("hashchange", check);
  check();
}

export function fragmentFor(kind: string, told: Record<string, string>): string {
  return `#tl-${kind}?${new URLSearchParams(told)}`;
}

/** Opens everything that hides `target`. Tabs and steppers do so on the `uncover` event. */
export function uncover(target: Element): void {
  for (let inner: Element | null = target; inner; inner = inner.parentElement) {
    const outer = inner.parentElement;
    if (outer instanceof HTMLDetailsElement && !inner.matches("summary")) outer.open = true;
  }
  target.dispatchEvent(new Event("uncover", { bubbles: true }));
}

/** Uncovers the element that the address points to, now and whenever the address changes. */
export function uncoverTargets(): void {
  const show = () => {
    const target = document.querySelector(":target");
    if (target) uncover(target);
    // The browser could not scroll to it while it was hidden.
    if (target?.closest("[role=tabpanel], .step"))
      requestAnimationFrame(() => target.scrollIntoView());
  };
  for (const type of ["hashchange", "load"]) addEventListener(type, show);
  show();
}

// Reads the attribute, since a form's `id` property is shadowed by a control named "id".
export const idOf = (element?: Element) => element?.getAttribute("id") ?? "";

export const HEADINGS = "h2, h3, h4, h5, h6";
