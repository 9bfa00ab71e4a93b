// Starts any Pyodide distribution, with its packages, through its public interface alone.

import type { loadPyodide, PyodideAPI } from "pyodide";
import { extract } from "./archive";
import type { Files } from "./files";
import { PythonFailure } from "./protocol";
import { asText, awaitAnswer, ENVIRONMENT, type Host, type Started } from "./start";

// A made-up URL: the loader's requests for it are answered from the payloads.
const BASE = "file:///pyodide/";

const ignore = () => {};

export async function startStock(host: Host): Promise<Started> {
  const { manifest, load, onStage } = host;
  const packages = manifest.lockPackages ?? [];
  const [loader, glue, wasm, library, lock, pycore] = await Promise.all([
    load("loader").then(importModule),
    load("glue").then(importModule),
    load("wasm"),
    load("library"),
    load("lock").then(asText),
    load("pycore"),
  ]);
  // Pyodide's loader would only log invalid WebAssembly, and then hang.
  if (!WebAssembly.validate(wasm)) throw new PythonFailure("too-old");
  const files = new Map<string, BodyInit>([
    ["pyodide.asm.wasm", wasm],
    ["python_stdlib.zip", library],
    ["pyodide-lock.json", lock],
  ]);
  globalThis.fetch = async (address) => {
    const name = String(address).replace(BASE, "");
    const content = files.get(name);
    if (!content) throw new TypeError("A lesson's Python cannot use the network");
    files.delete(name);
    const type = name.endsWith(".wasm") ? "application/wasm" : "application/octet-stream";
    return new Response(content, { headers: { "content-type": type } });
  };
  onStage("interpreter");
  const python = await (loader.loadPyodide as typeof loadPyodide)({
    indexURL: BASE,
    packageBaseUrl: BASE,
    // Before version 314 the glue exports nothing, and sets a global that the loader looks for.
    createPyodideModule: glue.default,
    env: { ...ENVIRONMENT },
    stdin: () => null,
    stdout: ignore,
    stderr: ignore,
  });
  onStage("packages");
  const locked: Record<string, { file_name: string }> = JSON.parse(lock).packages;
  for (const [name, { file_name }] of Object.entries(locked)) {
    if (packages.includes(name)) files.set(file_name, await load(file_name));
    // interpreter.ts copies this package's files into place.
    else python.loadedPackages[name] = "default channel";
  }
  if (packages.length) await link(python, packages);
  // Drops the current folder from sys.path, or the author's modules could shadow standard ones.
  python.runPython("import site, sys; sys.path[:] = filter(None, sys.path)");
  const sitePackages = python.runPython("site.getsitepackages()[0]");
  const system = python.FS as unknown as Files;
  extract(pycore, system, sitePackages);
  python.registerJsModule("_theorylab_page", { answered: () => awaitAnswer(host, system) });
  return {
    files: system,
    sitePackages,
    async execute(code, asks) {
      // Not runPythonAsync, whose asyncio task would conflict with a task that the cell starts.
      if (asks) await python.pyimport("builtins").exec.callPromising(code, python.globals);
      else python.runPython(code);
    },
  };
}

/** Has Pyodide install and link these packages' shared libraries. */
async function link(python: PyodideAPI, packages: string[]): Promise<void> {
  // Otherwise each importer that is cached would then read the standard library's zip again.
  python.runPython("import sys; sys.path_importer_cache.clear()");
  const errors: string[] = [];
  const errorCallback = (message: string) => errors.push(message);
  await python.loadPackage(packages, { messageCallback: ignore, errorCallback });
  if (errors.length) throw new Error(errors.join("\n"));
}

/** Imports a module from a data: URL, the only kind that a page on file:// may import. */
async function importModule(content: Uint8Array) {
  const source = asText(content).replaceAll("import.meta.url", JSON.stringify(BASE));
  return import(`data:text/javascript,${encodeURIComponent(source)}`);
}
