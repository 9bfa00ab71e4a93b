// The page's handle on Python, which runs in a worker.

import type { Reply, Request, Resume } from "../messages";
import { fromDocument, fromScript } from "./delivery";
import {
  asFailure,
  type FromWorker,
  type Manifest,
  PythonFailure,
  type Stage,
  type ToWorker,
} from "./protocol";

export { type Manifest, PythonFailure, type Stage };

/** worker.ts, bundled: theorylab/toolchain/bundler.py supplies it. */
declare const WORKER_SOURCE: string;

/** Download progress of the payload scripts, in bytes. */
export type Progress = { loaded: number; total: number };

export type CallOptions<Event> = {
  /** Gets each event while Python is still running. */
  onEvent?(event: Event): void;
  /** Lets an `awaits_answer` event block until `answer()`. Needs `suspension` from waiting.ts. */
  asks?: boolean;
};

type Waiting = {
  resolve(reply: unknown): void;
  reject(failure: Error): void;
  onEvent?(event: unknown): void;
};

export class Python {
  private session?: Session;
  private query = "";

  /** `assetsUrl` is null when the payloads are in the page. A stage of null means loaded. */
  constructor(
    readonly manifest: Manifest,
    private assetsUrl: string | null,
    readonly onStage: (stage: Stage | null) => void,
    readonly onProgress: (progress: Progress) => void,
  ) {}

  start(): Promise<void> {
    return this.current().ready;
  }

  /** Runs an experiment. */
  async run(request: Request | Resume): Promise<Reply> {
    const call = { entry: null, argument: JSON.stringify(request), repeatable: true };
    return (await this.current().ask({ call })) as Reply;
  }

  /**
   * Calls "module:function" as `function(argument, emit)`, with JSON in and out. An exception that
   * it lets escape is a crash. Calls run one at a time, in order.
   */
  async call<Result, Event = never>(
    entry: string,
    argument: unknown,
    { onEvent, asks }: CallOptions<Event> = {},
  ): Promise<Result> {
    const call = { entry, argument: JSON.stringify(argument ?? null), repeatable: false, asks };
    return (await this.current().ask({ call }, onEvent)) as Result;
  }

  answer(answer: string): void {
    this.session?.send({ answer });
  }

  /** Loads the rest of the standard library and numpy, and the lesson's data files. */
  async preload(): Promise<void> {
    await this.current().ask({ preload: true });
  }

  /** Ends even an endless loop. What is pending rejects with "stopped". */
  stop(): void {
    this.session?.end(new PythonFailure("stopped"));
  }

  private current(): Session {
    if (this.session && !this.session.failure) return this.session;
    const reason = this.session?.failure?.reason;
    // A new query string keeps the browser from serving the bad copy from its cache.
    if (reason === "missing" || reason === "damaged") this.query = `?retry=${Date.now()}`;
    this.session = new Session(this, (name) => this.load(name));
    return this.session;
  }

  private load(name: string): Promise<string> {
    if (this.assetsUrl === null) return fromDocument(name);
    return fromScript(this.assetsUrl + name + this.query);
  }
}

/** One worker's lifetime. It replies in order: first that it is ready, then to each request. */
class Session {
  readonly ready: Promise<void>;
  failure?: PythonFailure;
  private worker?: Worker;
  private waiting: Waiting[] = [];
  private progress: Progress = { loaded: 0, total: 0 };

  constructor(
    private python: Python,
    private loadScript: (name: string) => Promise<string>,
  ) {
    this.ready = this.nextReply().then(() => {});
    // Deferred, so that onStage may already use the Python that is starting.
    Promise.resolve()
      .then(() => this.begin())
      .catch((error) => this.end(error));
  }

  async ask(message: ToWorker, onEvent?: Waiting["onEvent"]): Promise<unknown> {
    await this.ready;
    if (this.failure) throw this.failure;
    this.send(message);
    return this.nextReply(onEvent);
  }

  end(error: unknown): void {
    this.failure ??= asFailure(error);
    this.worker?.terminate();
    for (const { reject } of this.waiting.splice(0)) reject(this.failure);
  }

  private async begin(): Promise<void> {
    if (typeof DecompressionStream !== "function") throw new PythonFailure("too-old");
    if (typeof WebAssembly !== "object") throw new PythonFailure("no-webassembly");
    if (this.failure) return;
    const { manifest, onStage } = this.python;
    onStage("download");
    // Only a data: URL can start a worker on file:// in every browser. Pyodide's own loader refuses
    // to run in a classic worker.
    const type = manifest.lockPackages ? "module" : "classic";
    this.worker = new Worker(`data:text/javascript,${encodeURIComponent(WORKER_SOURCE)}`, { type });
    this.worker.onmessage = ({ data }) => this.receive(data);
    this.worker.onerror = (event) => this.end(event);
    this.send({ manifest });
    await Promise.all(manifest.first.map((part) => this.deliver(part)));
  }

  private async deliver(part: string): Promise<void> {
    if (this.progress.loaded === this.progress.total) this.progress = { loaded: 0, total: 0 };
    const pieces = (this.python.manifest.parts[part] ?? []).map(async ([name, bytes]) => {
      this.count("total", bytes);
      const piece = await this.loadScript(name);
      this.count("loaded", bytes);
      return piece;
    });
    this.send({ part, payload: (await Promise.all(pieces)).join("") });
  }

  private count(which: keyof Progress, bytes: number): void {
    this.progress[which] += bytes;
    if (!this.failure) this.python.onProgress({ ...this.progress });
  }

  private receive(message: FromWorker): void {
    if (this.failure) return;
    if ("reply" in message) this.waiting.shift()?.resolve(message.reply);
    else if ("event" in message) this.waiting[0]?.onEvent?.(JSON.parse(message.event));
    else if ("need" in message) this.deliver(message.need).catch((error) => this.end(error));
    else if ("stage" in message) this.python.onStage(message.stage);
    else this.end(new PythonFailure(message.reason, message.message));
  }

  send(message: ToWorker): void {
    this.worker?.postMessage(message);
  }

  private nextReply(onEvent?: Waiting["onEvent"]): Promise<unknown> {
    return new Promise((resolve, reject) => this.waiting.push({ resolve, reject, onEvent }));
  }
}
