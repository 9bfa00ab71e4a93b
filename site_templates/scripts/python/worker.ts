// The worker's side of client.ts.

import { Interpreter } from "./interpreter";
import { asFailure, type FromWorker, type Manifest, type ToWorker } from "./protocol";

const send = (message: FromWorker) => postMessage(message);

// Payloads arrive in any order. Each is taken once, and then forgotten to free its memory.
const arrived = new Map<string, string>();
const awaited = new Map<string, (payload: string) => void>();
let onAnswer: ((answer: string) => void) | undefined;

function start(manifest: Manifest): Promise<Interpreter> {
  async function load(part: string): Promise<string> {
    if (!manifest.first.includes(part)) send({ need: part });
    const payload = arrived.get(part) ?? (await new Promise<string>((go) => awaited.set(part, go)));
    arrived.delete(part);
    awaited.delete(part);
    return payload;
  }
  const onEvent = (event: string) => send({ event });
  const answer = () =>
    new Promise<string>((resolve) => {
      onAnswer = resolve;
    });
  return Interpreter.start({
    manifest,
    load,
    onEvent,
    answer,
    onStage: (stage) => send({ stage }),
  });
}

let python: Interpreter;
let turn = Promise.resolve();

/** Runs jobs in order, and sends one reply for each. */
function queue(job: () => Promise<string>): void {
  // The JSON is parsed in the worker, since a large result would block the page for too long.
  const parsed = turn.then(job).then(JSON.parse);
  turn = parsed.then(
    (reply) => send({ reply }),
    (error) => {
      const { reason, message } = asFailure(error);
      send({ reason, message });
    },
  );
}

self.onmessage = ({ data }: MessageEvent<ToWorker>) => {
  if ("manifest" in data) {
    queue(async () => {
      python = await start(data.manifest);
      return "null";
    });
  } else if ("call" in data) queue(() => python.answer(data.call));
  else if ("preload" in data) queue(() => python.preload().then(() => "null"));
  else if ("answer" in data) onAnswer?.(data.answer);
  else if (awaited.has(data.part)) awaited.get(data.part)?.(data.payload);
  else arrived.set(data.part, data.payload);
};
