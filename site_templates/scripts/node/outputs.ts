// Renders cell outputs for the build. The typesetter imports this module on demand.

import { shown, wordsFrom } from "../cells/outputs";
import { richForms } from "../cells/rich";
import type { Shown, ToShow } from "../messages";
import { Markup } from "../results/markup";

// Marks where the build adds a piece. Escaping and sanitizing take it out of any text.
const GAP = "\0";

export function show({ outputs, widgets, is_runnable, strings, macros }: ToShow): Shown[] {
  const [say, rich] = [wordsFrom(strings), richForms(macros)];
  return outputs.map((output) => {
    const [libraries, warnings, added]: [string[], string[], Shown["pieces"]] = [[], [], []];
    const add = (piece: Shown["pieces"][number]) => new Markup(GAP + (added.push(piece) - 1) + GAP);
    const { source } = shown(output, {
      say,
      rich,
      model: (id) => widgets[id],
      widgets: is_runnable ? "asleep" : "frozen",
      image: (image, content, attributes) => add({ image, content, attributes }),
      results: (items) => add({ items }),
      needs: (library) => libraries.push(library),
      warn: (warning) => warnings.push(warning),
    });
    const pieces = source.split(GAP).map((html, n) => (n % 2 && added[Number(html)]) || { html });
    return { pieces, libraries, warnings };
  });
}
