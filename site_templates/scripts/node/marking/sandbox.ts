// A Python that is restored from a snapshot in milliseconds, where starting one takes seconds.
// theorylab/grade/inside/line.py is the other end of its messages.

import type { Files } from "../../python/files";
import { startFrom } from "../parts";
import { Guard } from "./guard";

type Exports = {
  memory: WebAssembly.Memory;
  malloc(size: number): number;
  free(pointer: number): void;
  PyGILState_Ensure(): number;
  PyGILState_Release(state: number): void;
  PyRun_SimpleString(code: number): number;
  emscripten_stack_get_current(): number;
  _emscripten_stack_restore(pointer: number): void;
};

// Bytes of growth before a sandbox is replaced. Memory never shrinks, and each restore clears it.
const MOST_GROWTH = 2 ** 27;

export class Sandbox {
  /** Answers a message that this Python sends to the other sandbox. */
  onAsk: (message: string) => string = () => "null";
  private guard = new Guard();
  private exports!: Exports;
  private files!: Files;
  private saved = { memory: new Uint8Array(), stack: 0 };
  private reply = "";

  /** `side` is the module in theorylab/grade/inside that takes the messages. */
  private constructor(private side: string) {}

  static async start(parts: string, side: string): Promise<Sandbox> {
    const sandbox = new Sandbox(side);
    const { instantiate, instantiateStreaming } = WebAssembly;
    // Every way of starting Python calls one of these, so patching them catches its imports.
    Object.assign(WebAssembly, {
      instantiate: sandbox.watching(instantiate),
      instantiateStreaming: sandbox.watching(async (response: Response, imports: never) =>
        instantiate(await (await response).arrayBuffer(), imports),
      ),
    });
    try {
      const python = await startFrom(parts, (event) => sandbox.receive(event));
      await python.preload();
      sandbox.files = python.files;
    } finally {
      Object.assign(WebAssembly, { instantiate, instantiateStreaming });
    }
    return sandbox;
  }

  /** Sends a message and returns the JSON reply. It may be re-entered from within `onAsk`. */
  send(message: string, entry = "receive"): string {
    const { exports } = this;
    const module = `__import__("sys").modules["theorylab.grade.inside.${this.side}"]`;
    const load = this.saved.stack ? "" : `__import__("theorylab.grade.inside.${this.side}"); `;
    const code = Buffer.from(`${load}${module}.${entry}(${JSON.stringify(message)})\0`);
    const pointer = exports.malloc(code.length) >>> 0;
    if (!pointer) throw new Error("runs out of memory");
    new Uint8Array(exports.memory.buffer).set(code, pointer);
    this.reply = "";
    const state = exports.PyGILState_Ensure();
    const status = exports.PyRun_SimpleString(pointer);
    exports.PyGILState_Release(state);
    exports.free(pointer);
    if (status !== 0 || !this.reply) throw new Error("crashed Python");
    return this.reply;
  }

  /** Takes the snapshot that `restore` returns to, and turns the guard on. */
  save(): void {
    const memory = new Uint8Array(this.exports.memory.buffer).slice();
    this.saved = { memory, stack: this.exports.emscripten_stack_get_current() };
    this.files.writeFile("/tmp/answer", "");
    this.guard.isOn = true;
  }

  /** Restores the snapshot. Returns false if it cannot, and a new sandbox must be started. */
  restore(): boolean {
    const { saved, guard } = this;
    const memory = new Uint8Array(this.exports.memory.buffer);
    if (guard.hasLastingChange || memory.length > saved.memory.length + MOST_GROWTH) return false;
    memory.set(saved.memory);
    memory.fill(0, saved.memory.length);
    this.exports._emscripten_stack_restore(saved.stack);
    guard.closeFiles();
    this.files.writeFile("/tmp/answer", "");
    return true;
  }

  private receive(event: string): void {
    if (event.startsWith("?")) this.files.writeFile("/tmp/answer", this.onAsk(event.slice(1)));
    else this.reply = event.slice(1);
  }

  private watching(instantiate: (source: never, imports: never) => Promise<unknown>) {
    return async (source: never, imports: WebAssembly.Imports | undefined) => {
      const isPython = !this.exports && imports?.wasi_snapshot_preview1;
      for (const group of isPython ? new Set([imports.env, imports.wasi_snapshot_preview1]) : []) {
        if (group) this.guard.wrap(group);
      }
      const made = (await instantiate(source, imports as never)) as WebAssembly.Instance & {
        instance?: WebAssembly.Instance;
      };
      // Before version 0.28, Pyodide imports its memory.
      const memory = imports?.env?.memory;
      if (isPython) this.exports = { memory, ...(made.instance ?? made).exports } as Exports;
      return made;
    };
  }
}
