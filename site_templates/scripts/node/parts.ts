// Starts the browser's Python under Node, from the same payloads that the site publishes.

import { readFileSync } from "node:fs";
import { Interpreter } from "../python/interpreter";
import { stringIn } from "../python/payload";
import type { Manifest } from "../python/protocol";

type Parts = { manifest: Manifest; paths: Record<string, string> };

/** `file` is what `Parts.description` wrote. */
export function startFrom(file: string, onEvent: (event: string) => void): Promise<Interpreter> {
  const { manifest, paths }: Parts = JSON.parse(readFileSync(file, "utf8"));
  const read = (script: string) => stringIn(readFileSync(paths[script] ?? script, "latin1"));
  resembleWebWorker();
  return Interpreter.start({
    manifest,
    load: async (part) => (manifest.parts[part] ?? []).map(([script]) => read(script)).join(""),
    onStage() {},
    onEvent,
  });
}

/** Makes Node look like a web worker, or Pyodide would read from disk and not the payloads. */
function resembleWebWorker(): void {
  Object.assign(globalThis, {
    process: undefined,
    self: globalThis,
    location: new URL("file:///"),
    WorkerGlobalScope: Object,
    importScripts() {
      throw new TypeError("This is a module worker");
    },
  });
}
