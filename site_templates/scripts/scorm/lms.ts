// The run-time interface of SCORM 1.2.

import { attempt } from "../page/attempt";

type Api = {
  LMSInitialize(nothing: ""): string;
  LMSGetValue(name: string): string;
  LMSSetValue(name: string, value: string): string;
  LMSCommit(nothing: ""): string;
  LMSFinish(nothing: ""): string;
};

export class Lms {
  private sent = new Map<string, string | undefined>();
  private started = Date.now();
  private isOver = false;

  private constructor(private api: Api) {}

  static connect(): Lms | undefined {
    const api = findApi(window) ?? findApi(opener) ?? findApi(top?.opener);
    return api && String(api.LMSInitialize("")) === "true" ? new Lms(api) : undefined;
  }

  get(name: string): string {
    return String(this.api.LMSGetValue(`cmi.${name}`) ?? "");
  }

  /** Sends what has changed. False if the LMS did not take it. */
  set(values: Record<string, string>): boolean {
    const changed = Object.entries(values).filter(([name, x]) => this.sent.get(name) !== x);
    if (this.isOver || changed.length === 0) return !this.isOver;
    const results = changed.map(([name, value]) => this.api.LMSSetValue(`cmi.${name}`, value));
    results.push(this.api.LMSCommit(""));
    const isTaken = results.every((result) => String(result) === "true");
    // After a refusal the LMS may hold either value, so the next one is sent whatever it is.
    for (const [name, value] of changed) this.sent.set(name, isTaken ? value : undefined);
    return isTaken;
  }

  finish(): void {
    if (this.isOver) return;
    const seconds = Math.round((Date.now() - this.started) / 1000);
    const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60];
    const time = parts.map((x) => String(Math.floor(x)).padStart(2, "0")).join(":");
    this.set({ "core.session_time": time });
    this.isOver = true;
    this.api.LMSFinish("");
  }
}

/** Finds the API in this window or an ancestor. Cross-origin windows throw, and are skipped. */
function findApi(here: Window | null): Api | undefined {
  if (!here) return undefined;
  const api = attempt(() => (here as Window & { API?: Api }).API);
  return api || (here.parent === here ? undefined : findApi(here.parent));
}
