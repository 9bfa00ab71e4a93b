// The state of each widget in the page's Python.

import type { Model } from "../surroundings";

const models = new Map<string, Model>();
const watchers = new Set<(changed: string[] | null) => void>();

export const hasModels = () => models.size > 0;
export const modelOf = (id: string) => models.get(id);

/** The watcher hears the ids of widgets that have changed, or null when all have gone to sleep. */
export const watchModels = (watcher: (changed: string[] | null) => void) => watchers.add(watcher);

export function changeModels(changes: Record<string, Model>): void {
  for (const [id, change] of Object.entries(changes))
    models.set(id, { ...models.get(id), ...change });
  for (const watcher of watchers) watcher(Object.keys(changes));
}

/** Cuts the drawn widgets off from Python. If that `isGone`, their ids will be used again. */
export function putToSleep(isGone: boolean): void {
  if (isGone) models.clear();
  for (const watcher of watchers) watcher(null);
}
