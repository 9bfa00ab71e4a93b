// The registry of kinds of question, by their names in theorylab/questions/kinds.

import { choice } from "./choice";
import type { Kind } from "./kind";
import { number } from "./number";
import { text } from "./text";
import { written } from "./written";

const KINDS: Record<string, Kind> = {
  choice,
  number,
  text,
  written,
};

export const kindOf = ({ kind }: { kind: string }) => KINDS[kind] as Kind;
