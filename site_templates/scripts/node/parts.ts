// Starts the browser's Python under Node, from the same payloads that the site publishes.

import { readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { Interpreter } from "../python/interpreter";
import type { Manifest } from "../python/protocol";

type Parts = { manifest: Manifest; paths: Record<string, string> };
/** WebAssembly modules by the hashed names of their scripts. */
export type Compiled = Map<string, WebAssembly.Module>;

/** `file` is what `Parts.description` wrote. `compiled` is consulted, and added to. */
export function startFrom(
  file: string,
  onEvent: (event: string) => void,
  compiled: Compiled = new Map(),
): Promise<Interpreter> {
  const { manifest, paths }: Parts = JSON.parse(readFileSync(file, "utf8"));
  const load = async (part: string) =>
    contentOf((manifest.parts[part] ?? []).map(([script]) => paths[script] ?? script));
  const compile = async (part: string) => {
    const name = String(manifest.parts[part]);
    const module = compiled.get(name) ?? (await WebAssembly.compile(await load(part)));
    compiled.set(name, module);
    return module;
  };
  resembleWebWorker();
  return Interpreter.start({
    manifest,
    load,
    compile,
    onStage() {},
    onEvent,
  });
}

/** Unpacks a payload. Node's own zlib is much quicker than its copy of the web's streams. */
function contentOf(scripts: string[]): Uint8Array<ArrayBuffer> {
  const pieces = scripts.map((script) => {
    const [, base64 = ""] = readFileSync(script, "latin1").split('"');
    return Buffer.from(base64, "base64");
  });
  const { buffer, byteOffset, length } = gunzipSync(Buffer.concat(pieces), { chunkSize: 2 ** 20 });
  return new Uint8Array(buffer, byteOffset, length);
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
