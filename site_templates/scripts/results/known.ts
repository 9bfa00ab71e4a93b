// The kinds that this bundle can draw: those of pycore.lab, or all once kinds/index.ts is imported.

import type { KindData } from "../messages";
import type { Kind, Registry } from "./kind";
import { bars, stacked } from "./kinds/bars";
import { histogram } from "./kinds/histogram";
import { lines } from "./kinds/lines";
import { readout } from "./kinds/readout";
import { scatter } from "./kinds/scatter";
import { table } from "./kinds/table";

/** The kinds that every page with an experiment can draw. A new kind goes in kinds/index.ts. */
export const BASIC = { bars, histogram, lines, readout, scatter, stacked, table };
export const known: Partial<Registry> = { ...BASIC };

export function kindOf(item: KindData): Kind<KindData> {
  const kind = known[item.kind];
  if (!kind) throw new TypeError(`This page cannot draw a result of the kind ${item.kind}`);
  return kind as Kind<KindData>;
}
