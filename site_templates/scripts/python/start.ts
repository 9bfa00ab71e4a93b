// What the two ways of starting Python have in common.

import type { Files } from "./files";
import type { Manifest, Stage } from "./protocol";

export const ENVIRONMENT = {
  HOME: "/home",
  // Every reader gets the same order from a set of strings.
  PYTHONHASHSEED: "0",
  // Pyodide's matplotlib would look for a document, which a worker has not.
  MPLBACKEND: "agg",
  // Python takes its streams for a terminal.
  NO_COLOR: "1",
};

const ANSWER = "/tmp/answer";

/** What Python waits for. theorylab/runtime/inside/session.py is the other end. */
export async function awaitAnswer(host: Host, files: Files): Promise<void> {
  files.writeFile(ANSWER, (await host.answer?.()) ?? "");
}

/** Where an interpreter gets its parts, and whom it tells what it is doing. */
export type Host = {
  manifest: Manifest;
  /** A part's payload. Each is asked for once. */
  load(part: string): Promise<string>;
  onStage(stage: Stage | null): void;
  onEvent(json: string): void;
  /** The answer to the question that was the last event. */
  answer?(): Promise<string>;
};

export type Started = {
  files: Files;
  execute(code: string): void;
  /** Runs code that may wait for an answer, which it then finds in ANSWER. */
  executeAsking(code: string): Promise<void>;
  /** Adds the modules that were held back, if this way of starting holds any back. */
  addExtras?(archive: Uint8Array<ArrayBuffer>): void;
};
