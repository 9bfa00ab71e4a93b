// Scripts and styles that are loaded only when the reader needs them.

import { unpackText } from "../python/payload";
import { page } from "./config";
import { one } from "./dom";
import { inertText, runFile, runText, untilParsed } from "./scripts";

const fileOf = (name: string): string => JSON.parse(one(document, "#tl-later").textContent)[name];

const loaded = new Map<string, Promise<unknown>>();

/** Loads the named script once, and returns the value that it passes to `provide`. */
export function later<Exported>(name: string): Promise<Exported> {
  const loading = loaded.get(name) ?? load(fileOf(name));
  loaded.set(name, loading);
  loading.catch(() => loaded.delete(name));
  return loading as Promise<Exported>;
}

async function load(file: string): Promise<unknown> {
  if (page.root === null) await untilParsed();
  const script =
    page.root === null
      ? runText(await unpacked(inertText(file) ?? ""))
      : await runFile(`${page.root}assets/${file}`);
  if (!script?.provided) throw new Error(`${file} did not load`);
  return script.provided;
}

/** A single-file page holds large scripts as gzip in base64, which always starts with "H4sI". */
const unpacked = async (text: string) => (text.startsWith("H4sI") ? unpackText(text) : text);

export function addStyles(name: string): void {
  if (document.getElementById(`tl-styles-${name}`)) return;
  const file = fileOf(name);
  const sheet =
    page.root === null
      ? Object.assign(document.createElement("style"), { textContent: inertText(file) })
      : Object.assign(document.createElement("link"), {
          rel: "stylesheet",
          href: `${page.root}assets/${file}`,
        });
  sheet.id = `tl-styles-${name}`;
  // Inserted before the site's stylesheet, which overrides some of these rules.
  (document.head.querySelector("link[rel=stylesheet], style") ?? document.head.lastChild)?.before(
    sheet,
  );
}
