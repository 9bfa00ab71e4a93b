// Scripts and styles that are loaded only when the reader needs them.

import { unpackText } from "../python/payload";
import { assets } from "./config";
import { create, one } from "./dom";
import { inertText, load, type Script, untilParsed } from "./scripts";

const fileOf = (name: string): string => JSON.parse(one(document, "#tl-later").textContent)[name];

/** Loads the named script once, and returns the value that it passes to `provide`. */
export async function later<Exported>(name: string): Promise<Exported> {
  const file = fileOf(name);
  const exported = await (assets === null ? load(file, runInert) : load(assets + file));
  if (!exported) throw new Error(`${file} did not load`);
  return exported as Exported;
}

async function runInert(file: string): Promise<Script> {
  await untilParsed();
  const text = inertText(file) ?? "";
  // A single-file page holds large scripts as gzip in base64, which always starts with "H4sI".
  const textContent = text.startsWith("H4sI") ? await unpackText(text) : text;
  const script = create("script", { textContent });
  document.head.appendChild(script).remove();
  return script;
}

/** Adds all of KaTeX's styles and fonts, for a formula that the build has not seen. */
export function addMathStyles(): void {
  const id = "tl-math-styles";
  if (document.getElementById(id)) return;
  const file = fileOf("math");
  const sheet =
    assets === null
      ? create("style", { id }, inertText(file) ?? "")
      : create("link", { id, rel: "stylesheet", href: assets + file });
  // Inserted before the site's stylesheet, which overrides some of these rules.
  one(document, "link[rel=stylesheet], style").before(sheet);
}
