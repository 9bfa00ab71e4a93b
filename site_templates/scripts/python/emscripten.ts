// Starts Pyodide's CPython through its Emscripten module. loadPyodide() would go on to set up the
// JavaScript bridge, asyncio and the package installer: a hundred modules that no lesson uses.

import type { Files } from "./files";
import { suspension } from "./waiting";

/** The members of the Emscripten module that we use. glue.py keeps them by name. */
export type CPython = {
  FS: Files;
  ENV: Record<string, string>;
  HEAPU8: Uint8Array;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(code: number): number;
  _ZSTD_getFrameContentSize(source: number, size: number): bigint;
  _ZSTD_decompress(target: number, capacity: number, source: number, size: number): number;
  _malloc(size: number): number;
  _free(pointer: number): void;
};

// How many lines of stderr are kept. Python explains a failure in the last few.
const LINES_KEPT = 10;
let lastErrors: string[] = [];

type Factory = (settings: object) => Promise<CPython>;

const AsyncFunction = (async () => {}).constructor as FunctionConstructor;

/** `glue` is what theorylab/runtime/glue.py leaves of pyodide.asm.mjs. */
export const evaluateGlue = (glue: string) => new AsyncFunction("moduleArg", glue) as Factory;

export function boot(
  create: Factory,
  wasm: WebAssembly.Module,
  environment: Record<string, string>,
  wait: () => Promise<void>,
  beforeMain: (python: CPython) => void,
): Promise<CPython> {
  const errorMarker = Symbol();
  return new Promise((resolve, reject) => {
    create({
      API: { config: {}, runtimeEnv: {} },
      thisProgram: "/bin/python",
      arguments: [],
      preRun: [(python: CPython) => Object.assign(python.ENV, environment)],
      onRuntimeInitialized(this: CPython) {
        beforeMain(this);
      },
      stdin: () => null,
      print: () => {},
      printErr: (line: string) => {
        lastErrors = [...lastErrors.slice(-LINES_KEPT), line];
      },
      onExit: (code: number) => reject(new Error(`Python exited with status ${code}`)),
      instantiateWasm(
        imports: WebAssembly.Imports,
        done: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
      ) {
        // loadPyodide() would supply these two imports of the JavaScript bridge.
        Object.assign(imports.env ?? {}, {
          Jsv_GetError_import: () => errorMarker,
          JsvError_Check: (value: unknown) => value === errorMarker,
        });
        // Python waits by calling posix_fadvise, which has no other use without a disk.
        const waits = suspension && new suspension.Suspending(() => wait().then(() => 0));
        const env = { ...imports.env, ...(waits && { __syscall_fadvise64: waits }) };
        const addresses = withoutWebGL(imports["GOT.func"]);
        WebAssembly.instantiate(wasm, { ...imports, env, "GOT.func": addresses })
          .then((instance) => done(instance, wasm))
          .catch(reject);
      },
    }).then(resolve, reject);
  });
}

/** Stubs out the WebGL functions, which are never used. Taking each address costs a compilation. */
function withoutWebGL(addresses: WebAssembly.ModuleImports = {}): WebAssembly.ModuleImports {
  const none = new WebAssembly.Global({ value: "i32", mutable: true }, 0);
  return new Proxy(addresses, {
    get: (_, name: string) => (name.startsWith("emscripten_gl") ? none : addresses[name]),
  });
}

/** Runs code. If it `asks`, it runs on a stack that can be suspended while Python waits. */
export async function execute(python: CPython, code: string, asks = false): Promise<void> {
  lastErrors = [];
  const text = python.stringToNewUTF8(code);
  const run = python._PyRun_SimpleString;
  const status = await (asks ? suspension?.promising(run)(text) : run(text));
  python._free(text);
  if (status !== 0) throw new Error(lastErrors.join("\n") || `Python failed in: ${code}`);
}
