// The kinds that this bundle can draw: those of pycore.lab, or all once kinds/index.ts is imported.

import type { KindData } from "../messages";
import type { Kind, Registry } from "./kind";
import { BASIC } from "./kinds/basic";

export const known: Partial<Registry> = { ...BASIC };

export function kindOf(item: KindData): Kind<KindData> {
  const kind = known[item.kind];
  if (!kind) throw new TypeError(`This page cannot draw a result of the kind ${item.kind}`);
  return kind as Kind<KindData>;
}
