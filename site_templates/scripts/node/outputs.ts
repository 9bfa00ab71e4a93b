// Renders cell outputs for the build. The typesetter imports this module on demand.

import { shown, wordsFrom } from "../cells/outputs";
import { richForms } from "../cells/rich";
import type { ToShow } from "../messages";

export function show({ outputs, strings, macros }: ToShow): unknown[] {
  const [say, rich] = [wordsFrom(strings), richForms(macros)];
  return outputs.map((output) => shown(output, say, rich));
}
