// Gets code and data into the page as classic scripts, which are all that a page opened from a
// folder may load. A single file holds them as inert text.

/** A script hands over what it holds by setting a property of its own element. */
export type Script = HTMLScriptElement & { provided?: unknown; payload?: string };

export function provide(exported: unknown): void {
  (document.currentScript as Script).provided = exported;
}

/** The element once it has run, or undefined if there is no such file. */
export function runFile(src: string): Promise<Script | undefined> {
  // base.html starts to load what page.ts asks for at once, to run straight after it.
  const script =
    [...document.scripts].find((x) => x.defer && x.getAttribute("src") === src) ??
    Object.assign(document.createElement("script"), { src });
  return new Promise<Script | undefined>((resolve) => {
    script.onload = () => resolve(script);
    script.onerror = () => resolve(undefined);
    if (!script.isConnected) document.head.append(script);
  }).finally(() => script.remove());
}

export function runText(textContent: string): Script {
  const script = Object.assign(document.createElement("script"), { textContent });
  document.head.appendChild(script).remove();
  return script;
}

export const inertText = (file: string): string | undefined =>
  document.querySelector(`script[data-payload="${file}"]`)?.textContent;

/** The inert texts come last in the page. */
export async function untilParsed(): Promise<void> {
  if (document.readyState !== "loading") return;
  await new Promise((go) => document.addEventListener("readystatechange", go, { once: true }));
}
