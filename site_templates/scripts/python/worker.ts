// The worker's side of client.ts.

import { Interpreter } from "./interpreter";
import { compile, unpack } from "./payload";
import { asFailure, type FromWorker, type Manifest, type ToWorker } from "./protocol";

const send = (message: FromWorker) => postMessage(message);

// Payloads arrive in any order. Each is taken once, and then forgotten to free its memory.
const arrived = new Map<string, string>();
const awaited = new Map<string, (payload: string) => void>();
let onAnswer: ((answer: string) => void) | undefined;
let python: Interpreter;
let turn = Promise.resolve();

async function start(manifest: Manifest): Promise<void> {
  async function payloadOf(part: string): Promise<string> {
    if (!manifest.first.includes(part)) send({ need: part });
    const payload = arrived.get(part) ?? (await new Promise<string>((go) => awaited.set(part, go)));
    arrived.delete(part);
    awaited.delete(part);
    return payload;
  }
  python = await Interpreter.start({
    manifest,
    load: (part) => payloadOf(part).then(unpack),
    compile: (part) => payloadOf(part).then(compile),
    onStage: (stage) => send({ stage }),
    onEvent: (event) => send({ event }),
    answer: () =>
      new Promise((resolve) => {
        onAnswer = resolve;
      }),
  });
}

/** Runs jobs in order, and sends one reply for each. */
function queue(job: () => Promise<unknown>): void {
  turn = turn.then(job).then(
    (reply) => send({ reply }),
    (error) => {
      const { reason, message } = asFailure(error);
      send({ reason, message });
    },
  );
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("manifest" in data) queue(() => start(data.manifest));
  // The JSON is parsed in the worker, since a large result would block the page for too long.
  else if ("call" in data) queue(() => python.answer(data.call).then(JSON.parse));
  else if ("preload" in data) queue(() => python.preload());
  else if ("answer" in data) onAnswer?.(data.answer);
  else if (awaited.has(data.part)) awaited.get(data.part)?.(data.payload);
  else arrived.set(data.part, data.payload);
};
