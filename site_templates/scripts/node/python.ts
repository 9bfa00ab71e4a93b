// Answers each line of stdin as a call to the browser's Python, started from the site's payloads.
// Usage: node python.mjs PARTS_JSON_FILE

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { parentPort, Worker, workerData } from "node:worker_threads";
import { addDevice, write } from "../python/files";
import type { Interpreter } from "../python/interpreter";
import { asFailure } from "../python/protocol";
import { startFrom } from "./parts";

/** Lets Python read files from the build's disk. theorylab/execute/lending.py is the other end. */
function lending(python: Interpreter): Interpreter {
  addDevice(python.files, "/dev/fetch", (file) =>
    write(python.files, "/tmp/fetched", new Uint8Array(readFileSync(file))),
  );
  return python;
}

if (parentPort) {
  const port = parentPort;
  const events: string[] = [];
  const started = startFrom(workerData, (event) => events.push(event)).then(lending);
  // A failure to start is reported as the reply to the first call.
  started.catch(() => {});
  port.on("message", (call: string) =>
    started
      .then((python) => python.answer(JSON.parse(call)))
      .then((value) => `{"value":${value},"events":[${events.splice(0).join()}]}`)
      .catch((error) => JSON.stringify({ crash: asFailure(error).message }))
      .then((reply) => port.postMessage(reply)),
  );
} else {
  // Python runs in a worker, so this thread notices the build's exit even during an endless loop.
  // The worker's stdout is discarded, to keep Pyodide's logs out of the replies.
  const python = new Worker(new URL(import.meta.url), {
    workerData: process.argv[2],
    stdout: true,
  });
  python.stdout.resume();
  python.on("message", (reply) => process.stdout.write(`${reply}\n`));
  python.on("exit", () => process.exit(1));
  createInterface({ input: process.stdin })
    .on("line", (call) => python.postMessage(call))
    .on("close", () => process.exit());
}
