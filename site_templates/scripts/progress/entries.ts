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

  /** Returns undefined if the entry is missing, or is of a later version that cannot be read. */
  get<K extends Kind>(name: `${K}/${string}`): Entry<K> | undefined {
    const entry = this.all.get(name);
    return entry?.version === VERSION ? (entry as Entry<K>) : undefined;
  }

  /** The entries directly inside `folder`. `last` is the final part of each one's name. */
  within<K extends Kind>(folder: `${K}/${string}`) {
    return (this.folders.get(folder) ?? []).flatMap((name) => {
      const entry = this.get(name as `${K}/${string}`);
      return entry ? { name, last: name.slice(folder.length + 1), entry } : [];
    });
  }
}
