// Encodes progress as cmi.suspend_data. docs/developers/progress.md gives the format.

import type { Progress } from "../progress/progress";
import { type AnyEntry, isEntry, parsed } from "../progress/records";
import { escaped, type Item } from "./items";

const VERSION = "2";
const ROOM = 4096;
const WHOLE = /^(cell|student)\//;
/** The suffix of suspend data that lacks some of the work. */
const LACKING = "|!";

export class Resuming {
  /** Whether the last visit had work that the LMS could not keep. */
  wasLacking = false;
  /** Verdicts whose answers did not fit in the suspend data. They still count. */
  private bare = new Map<Item, ReturnType<Item["read"]>>();
  /** This browser's answers where the LMS has none. Another computer may have longer, later ones. */
  private doubtful = new Map<Item, string | undefined>();
  /** Parts that match no item in this package. They are kept for a later package to use. */
  private unknown: string[] = [];

  constructor(
    private items: Item[],
    private progress: Progress,
  ) {}

  /** The item's result, or that of a twin if it is better. */
  bestOf(item: Item) {
    const states = [item, ...(item.twins ?? [])].flatMap((x) => this.stateOf(x) ?? []);
    return states.sort((a, b) => b.share - a.share)[0];
  }

  private stateOf(item: Item) {
    const state = item.read();
    if (state) this.bare.delete(item);
    return state ?? this.bare.get(item);
  }

  /**
   * Restores progress from suspend data. `seen` is the data that this browser last reported. Parts
   * that have not changed since are skipped, as the local copy is at least as new.
   */
  restore(text: string, seen: string): void {
    const [version = "", ...parts] = text.split("|");
    const byName = new Map(this.items.flatMap((item) => item.names.map((name) => [name, item])));
    const held = this.progress.entries.all;
    this.wasLacking = text.endsWith(LACKING);
    // Code comes first, so that the verdicts on it can be dated after it.
    parts.sort((a, b) => Number(b.startsWith("~")) - Number(a.startsWith("~")));
    for (const part of ["1", VERSION].includes(version) ? parts : []) {
      try {
        const item = byName.get(part.slice(0, 5));
        if (part.startsWith("~")) this.restoreEntry(decodeURIComponent(part.slice(1)), held);
        else if (!item && part.length > 5) this.unknown.push(`|${part}`);
        else if (item && !(seen.split("|").includes(part) && item.read())) {
          const correct = part[5] === "1";
          item.write(correct, part.slice(6) || undefined, version);
          if (!item.read()) this.bare.set(item, { share: Number(correct), isFinal: correct });
        }
        if (item && part.length === 6) this.doubtful.set(item, item.read()?.detail);
      } catch {} // An LMS may have cut the last part short.
    }
  }

  /** Builds the suspend data from what fits: verdicts, then answers, then code, shortest first. */
  report(): { text: string; isLacking: boolean } {
    let [room, isLacking] = [ROOM - VERSION.length, false];
    const fits = (text: string) => {
      const isShort = text.length === 0 || text.length <= room;
      if (isShort) room -= text.length;
      else isLacking = true;
      return isShort;
    };
    const verdicts = this.items
      .flatMap((item) => {
        const { share, detail = "" } = this.stateOf(item) ?? {};
        const correct = Number(share === 1);
        const start = `|${item.names[0]}${correct}`;
        const isDoubtful = this.wasLacking && this.doubtful.get(item) === detail;
        return share === undefined ? [] : { start, correct, detail, isDoubtful };
      })
      .sort((a, b) => b.correct - a.correct)
      .filter(({ start }) => fits(start));
    room -= LACKING.length;
    const states = verdicts
      .sort((a, b) => a.detail.length - b.detail.length)
      .map(({ start, detail, isDoubtful }) =>
        fits(detail) && !isDoubtful ? start + detail : start,
      );
    const entries = [...this.progress.entries.all]
      .filter(([name]) => WHOLE.test(name))
      .map((pair) => `|~${escaped(JSON.stringify(pair))}`)
      .sort((a, b) => a.length - b.length)
      .filter(fits);
    const lacks = isLacking;
    const text = [VERSION, ...states, ...entries, ...this.unknown.filter(fits)].join("");
    // The suffix also stays while some work exists only on another computer.
    const ending = (lacks || this.wasLacking) && room >= 0 ? LACKING : "";
    return { text: text + ending, isLacking: lacks };
  }

  private restoreEntry(json: string, held: ReadonlyMap<string, AnyEntry>): void {
    const [name, entry] = parsed(json) as [string, unknown];
    if (isEntry(name, entry) && entry.time > (held.get(name)?.time ?? 0)) {
      void this.progress.change(new Map([[name, entry]]));
    }
  }
}
