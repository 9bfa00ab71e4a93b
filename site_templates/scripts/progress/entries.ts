// Entries by name, whether they come from a browser's storage or from a file.

import { type AnyEntry, type Entry, type Kind, VERSION } from "./records";

export class Entries {
  private folders = new Map<string, string[]>();

  constructor(readonly all: ReadonlyMap<string, AnyEntry>) {
    for (const name of all.keys()) {
      const folder = name.slice(0, name.lastIndexOf("/"));
      this.folders.set(folder, [...(this.folders.get(folder) ?? []), name]);
    }
  }

  /** Undefined too for an entry of a later version, which is kept but cannot be read. */
  get<K extends Kind>(name: `${K}/${string}`): Entry<K> | undefined {
    const entry = this.all.get(name);
    return entry?.version === VERSION ? (entry as Entry<K>) : undefined;
  }

  /** Those whose names have one part more than `folder`, which is `last`. */
  within<K extends Kind>(folder: `${K}/${string}`) {
    return (this.folders.get(folder) ?? []).flatMap((name) => {
      const entry = this.get(name as `${K}/${string}`);
      return entry ? { name, last: name.slice(folder.length + 1), entry } : [];
    });
  }
}
