// What the reader has entered but not saved. It lasts as long as the tab, in every translation.

import { attempt } from "./attempt";
import { lessonSlug, siteKey } from "./config";

const VERSION = 1;
const PREFIX = JSON.stringify(["theorylab-tab", VERSION, siteKey]);

export class TabMemory<Value> {
  private key: string;

  constructor(...names: string[]) {
    this.key = PREFIX + JSON.stringify([lessonSlug(), ...names]);
  }

  /** Forgets what the tab remembers of every lesson in this course. */
  static discardAll(): void {
    attempt(() => {
      for (const key of Object.keys(sessionStorage))
        if (key.startsWith(PREFIX)) sessionStorage.removeItem(key);
    });
  }

  get(): Value | undefined {
    return attempt(() => JSON.parse(sessionStorage[this.key]));
  }

  /** Returns false if storage is full or blocked. An undefined value is forgotten. */
  set(value?: Value): boolean {
    const stored = attempt(() => {
      sessionStorage.removeItem(this.key);
      if (value !== undefined) sessionStorage.setItem(this.key, JSON.stringify(value));
      return true;
    });
    return stored ?? false;
  }
}
