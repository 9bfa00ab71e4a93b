// What the two ways of starting Python have in common.

import type { Files } from "./files";
import type { Manifest, Stage } from "./protocol";

export const ENVIRONMENT = {
  HOME: "/home",
  // A fixed seed makes sets of strings iterate in the same order for every reader.
  PYTHONHASHSEED: "0",
  // Pyodide's default matplotlib backend needs a document, which a worker lacks.
  MPLBACKEND: "agg",
  // Python mistakes its streams for a terminal, and would colour its output.
  NO_COLOR: "1",
};

const ANSWER = "/tmp/answer";

/** Waits for the reader's answer, and writes it for theorylab/runtime/inside/session.py to read. */
export async function awaitAnswer(host: Host, files: Files): Promise<void> {
  files.writeFile(ANSWER, (await host.answer?.()) ?? "");
}

export const asText = (content: Uint8Array): string => new TextDecoder().decode(content);

/** The callbacks through which an interpreter loads its parts and reports what it is doing. */
export type Host = {
  manifest: Manifest;
  /** Loads a part's content. Each part is requested once. */
  load(part: string): Promise<Uint8Array<ArrayBuffer>>;
  /** Loads and compiles a part that is WebAssembly. */
  compile(part: string): Promise<WebAssembly.Module>;
  onStage(stage: Stage | null): void;
  onEvent(json: string): void;
  /** Resolves to the reader's answer to the question in the last event. */
  answer?(): Promise<string>;
};

export type Started = {
  files: Files;
  sitePackages: string;
  /** Runs code. If it `asks`, it may wait for an answer, which it then finds in ANSWER. */
  execute(code: string, asks?: boolean): Promise<void>;
  /** Adds the modules that were held back, if this way of starting holds any back. */
  addExtras?(archive: Uint8Array<ArrayBuffer>): Promise<void>;
};
