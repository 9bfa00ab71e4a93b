// Runs Python for a limited time.

import { createContext, Script } from "node:vm";

export const SECONDS_TO_PREPARE = 120;

// Node ends a script that runs too long, with all the WebAssembly that it has called.
const [call, context] = [new Script("work()"), createContext()];

export function timed<T>(seconds: number, work: () => T): T {
  return call.runInContext(Object.assign(context, { work }), {
    timeout: Math.ceil(seconds * 1000),
  });
}

/** Like `timed`, but without `eval`, which would run JavaScript in a student's compiled module. */
export function within(seconds: number, work: () => string): string {
  const usual = Reflect.get(globalThis, "eval");
  Reflect.set(globalThis, "eval", undefined);
  try {
    return timed(seconds, work);
  } finally {
    Reflect.set(globalThis, "eval", usual);
  }
}
