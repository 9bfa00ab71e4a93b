// Gets code and data into the page as classic scripts, which are all that a page opened from a
// folder may load. A single-file page holds them as inert text.

import { create } from "./dom";

/** A loaded script returns its value by setting a property on its own element. */
export type Script = HTMLScriptElement & { provided?: unknown; payload?: string };

export function provide(exported: unknown): void {
  (document.currentScript as Script).provided = exported;
}

/** Runs a script file, and resolves to its element, or to undefined if it fails to load. */
export function runFile(src: string): Promise<Script | undefined> {
  // Reuses the deferred element that base.html adds for each script that page.ts needs at once.
  const script =
    [...document.scripts].find((x) => x.defer && x.getAttribute("src") === src) ??
    create("script", { src });
  return new Promise<Script | undefined>((resolve) => {
    script.onload = () => resolve(script);
    script.onerror = () => resolve(undefined);
    if (!script.isConnected) document.head.append(script);
  }).finally(() => script.remove());
}

const loads = new Map<string, Promise<unknown>>();

/** Runs a script once, and returns what it provides. After a failure, the next call tries again. */
export function load<Provided>(src: string, run = runFile): Promise<Provided | undefined> {
  const loading =
    loads.get(src) ??
    run(src).then((script) => {
      if (!script?.provided) loads.delete(src);
      return script?.provided;
    });
  loads.set(src, loading);
  return loading as Promise<Provided | undefined>;
}

export const inertText = (file: string): string | undefined =>
  document.querySelector(`script[data-payload="${file}"]`)?.textContent;

/** Waits until the document is parsed, since the inert scripts come last in the page. */
export async function untilParsed(): Promise<void> {
  if (document.readyState !== "loading") return;
  await new Promise((go) => document.addEventListener("readystatechange", go, { once: true }));
}
