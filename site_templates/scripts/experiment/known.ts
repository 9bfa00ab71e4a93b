// The kinds of control that this bundle supports. Importing on-demand.ts adds the uncommon ones.

import type { Context, Control } from "../messages";
import { ChoiceField } from "./controls/choice";
import type { Field } from "./controls/field";
import { NumberField } from "./controls/number";
import { ToggleField } from "./controls/toggle";
import { Runs } from "./runs";

export type Kind<C> = new (input: HTMLInputElement, control: C, context: Context) => Field;
export type Registry = { [C in Control as C["kind"]]: Kind<C> };

export const COMMON = {
  integer: NumberField,
  real: NumberField,
  seed: NumberField,
  choice: ChoiceField,
  toggle: ToggleField,
};

export const known: { controls: Partial<Registry>; LongRuns: typeof Runs } = {
  controls: COMMON,
  LongRuns: Runs,
};
