// The reader's answers and marks. Each has its own key, so two tabs never overwrite each other.

import { isInWholeSite, page, say, siteKey } from "../page/config";
import { toast } from "../page/dom";
import { Entries } from "./entries";
import {
  type AnyEntry,
  type Contents,
  type Entry,
  isEntry,
  type Kind,
  parsed,
  STORAGE_PREFIX,
  VERSION,
} from "./records";
import { frameStore, lmsStore, pageStore, type StorageReply, type Store } from "./storage";

export class Progress {
  hasDamage = false;
  private hasRead = false;
  private stored = new Map<string, AnyEntry>();
  /** Changes that are not in storage, but still apply while the page is open. */
  private unsaved = new Map<string, AnyEntry | null>();
  private present?: Entries;
  private watchers: (() => void)[] = [];
  /** The prefix of all this site's storage keys. */
  readonly site = `${STORAGE_PREFIX}${siteKey}`;
  private prefix = `${this.site}:`;
  private store: Store;

  constructor(store = lmsStore()) {
    const refresh = () => void this.refresh();
    const shared = isInWholeSite && location.protocol === "file:";
    this.store =
      store ?? (shared ? frameStore(`${page.root}progress.html`, refresh) : pageStore(refresh));
    // The back button can restore a stale page, and not every tab gets "storage" events.
    addEventListener("pageshow", refresh);
    addEventListener("focus", refresh);
    refresh();
  }

  get entries(): Entries {
    const merged = () => [...new Map([...this.stored, ...this.unsaved])];
    this.present ??= new Entries(new Map(merged().flatMap(([x, y]) => (y ? [[x, y]] : []))));
    return this.present;
  }

  get<K extends Kind>(name: `${K}/${string}`): Entry<K> | undefined {
    return this.entries.get(name);
  }

  /** The entry is dated after the one it replaces and those in `earlier`, as clocks can differ. */
  set<K extends Kind>(name: `${K}/${string}`, content: Contents[K], earlier: string[] = []): void {
    const times = [name, ...earlier].map((x) => (this.entries.all.get(x)?.time ?? 0) + 1);
    const time = Math.max(Date.now(), ...times);
    void this.change(new Map([[name, { version: VERSION, time, ...content }]]));
  }

  remove(...names: string[]): void {
    void this.change(new Map(names.map((name) => [name, null])));
  }

  /**
   * Stores data that is not an entry, such as the bookmark. It writes `text` under `name` (null
   * removes it), and then reads all such data whose names start with `name`.
   */
  async aside(name: string, text?: string | null): Promise<StorageReply> {
    const start = `${this.site}@`;
    const changes = text === undefined ? {} : { [start + name]: text };
    const { saved, stored } = await this.store({ prefix: start + name, changes });
    const named = Object.entries(stored).map(([key, value]) => [key.slice(start.length), value]);
    return { saved, stored: Object.fromEntries(named) };
  }

  /** Reads storage again, since another tab may have changed it. */
  async refresh(): Promise<void> {
    await this.change(new Map());
  }

  /** Calls back whenever storage has been read. */
  watch(watcher: () => void): void {
    this.watchers.push(watcher);
    if (this.hasRead) watcher();
  }

  /** Store these changes, and read everything again. Resolves to whether they were saved. */
  async change(entries: Map<string, AnyEntry | null>): Promise<boolean> {
    for (const [name, entry] of entries) this.unsaved.set(name, entry);
    this.present = undefined;
    const { saved, stored } = await this.write(entries);
    for (const [name, entry] of entries) {
      if (saved && this.unsaved.get(name) === entry) this.unsaved.delete(name);
    }
    if (!saved && entries.size > 0) toast(say("not_saved"));
    this.read(stored);
    return saved;
  }

  /** Stores `entries` in place of all the present ones. If they do not fit, nothing changes. */
  async replaceAll(entries: Map<string, AnyEntry>): Promise<boolean> {
    const removals = [...this.stored.keys()].map((name) => [name, null] as const);
    const { saved, stored } = await this.write(new Map([...removals, ...entries]));
    if (saved) this.unsaved.clear();
    this.read(stored);
    return saved;
  }

  private write(entries: Map<string, AnyEntry | null>): Promise<StorageReply> {
    const texts = [...entries].map(([name, x]) => [this.prefix + name, x && JSON.stringify(x)]);
    return this.store({ prefix: this.prefix, changes: Object.fromEntries(texts) });
  }

  private read(stored: Record<string, string>): void {
    this.hasRead = true;
    this.stored.clear();
    this.present = undefined;
    for (const [key, text] of Object.entries(stored)) {
      const [name, value] = [key.slice(this.prefix.length), parsed(text)];
      if (isEntry(name, value)) this.stored.set(name, value);
    }
    this.hasDamage = this.stored.size < Object.keys(stored).length;
    for (const watcher of this.watchers) watcher();
  }
}
