// Answers each line of stdin as a call to the browser's Python, started from the site's payloads.
// A line of `null` ends that Python, and the next call starts another.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { type MessagePort, parentPort, Worker, workerData } from "node:worker_threads";
import { addDevice, write } from "../python/files";
import type { Interpreter } from "../python/interpreter";
import { asFailure, type Call } from "../python/protocol";
import { type Compiled, startFrom } from "./parts";

/** Lets Python read files from the build's disk. theorylab/execute/lending.py is the other end. */
function lending(python: Interpreter): Interpreter {
  addDevice(python.files, "/dev/fetch", (file) =>
    write(python.files, "/tmp/fetched", new Uint8Array(readFileSync(file))),
  );
  return python;
}

function answerCalls(port: MessagePort, compiled: Compiled): void {
  const events: string[] = [];
  let started: Promise<Interpreter> | undefined;
  const start = async (parts: string) => {
    const python = await startFrom(parts, (event) => events.push(event), compiled);
    port.postMessage(compiled);
    return lending(python);
  };
  port.on("message", (line: string) => {
    const call: Call & { parts: string } = JSON.parse(line);
    started ??= start(call.parts);
    started
      .then((python) => python.answer(call))
      .then((value) => `{"value":${value},"events":[${events.splice(0).join()}]}`)
      .catch((error) => JSON.stringify({ crash: asFailure(error).message }))
      .then((reply) => port.postMessage(reply));
  });
}

/** Python runs in a worker, so this thread notices the build's exit even during an endless loop. */
function passCallsOn(): void {
  // Each Python reuses the machine code of the last, which is a third of the time to start.
  let compiled: Compiled = new Map();
  let python: Worker | undefined;
  const newWorker = () => {
    // The worker's stdout is discarded, to keep Pyodide's logs out of the replies.
    const worker = new Worker(new URL(import.meta.url), { workerData: compiled, stdout: true });
    worker.stdout.resume();
    worker.on("message", (message: string | Compiled) => {
      if (typeof message === "string") process.stdout.write(`${message}\n`);
      else compiled = message;
    });
    return worker.on("exit", () => worker === python && process.exit(1));
  };
  createInterface({ input: process.stdin })
    .on("line", async (line) => {
      if (line === "null") {
        const ended = python;
        python = undefined;
        await ended?.terminate();
        process.stdout.write("null\n");
      } else {
        python ??= newWorker();
        python.postMessage(line);
      }
    })
    .on("close", () => process.exit());
}

if (parentPort) answerCalls(parentPort, workerData);
else passCallsOn();
