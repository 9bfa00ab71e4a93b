// The types that the page, the worker and the build share.

export type Stage = "download" | "interpreter" | "libraries" | "packages" | "extras" | "data";
export type Reason = "too-old" | "no-webassembly" | "missing" | "damaged" | "crashed" | "stopped";

/** theorylab/runtime/parts.py writes the manifest and documents its fields. */
export type Manifest = {
  parts: Record<string, [script: string, bytes: number][]>;
  first: string[];
  lockPackages: string[] | null;
  wheels: string[];
  packages: string[];
  data: Record<string, number>;
};

/**
 * `entry` is "module:function", or null for an experiment. `argument` is JSON. A `repeatable` call
 * has no effects, so it may be cut short and run again when it lacks a module or a data file. Any
 * other call waits until all of those are loaded.
 */
export type Call = { entry: string | null; argument: string; repeatable: boolean; asks?: boolean };

export type ToWorker =
  | { manifest: Manifest }
  | { part: string; payload: string }
  | { call: Call }
  | { preload: true }
  | { answer: string };

export type FromWorker =
  | { stage: Stage | null }
  | { need: string }
  | { event: string }
  | { reply: unknown }
  | { reason: Reason; message: string };

export class PythonFailure extends Error {
  constructor(
    readonly reason: Reason,
    message: string = reason,
  ) {
    super(message);
  }
}

/** Converts any error to a PythonFailure. One without a known reason counts as a crash. */
export function asFailure(error: unknown): PythonFailure {
  if (error instanceof PythonFailure) return error;
  return new PythonFailure("crashed", (error as Error | undefined)?.message ?? String(error));
}
