/** HTML or SVG that is safe to insert as it is. */
export class Markup {
  constructor(readonly source: string) {}
}

type Content = Markup | string | number | false | null | undefined | readonly Content[];

/** Escapes every value but Markup. Arrays are joined; false, null and undefined leave nothing. */
export function html(template: TemplateStringsArray, ...values: Content[]): Markup {
  let source = "";
  for (const [i, part] of unindented(template).entries()) source += part + serialize(values[i]);
  return new Markup(source);
}

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };
// biome-ignore lint/suspicious/noControlCharactersInRegex: XML forbids them, even as entities
const UNSAFE = /[&<>"\x00-\x08\v\f\x0e-\x1f\ud800-\udfff\ufffe\uffff]/gu;

function serialize(value: Content): string {
  if (value instanceof Markup) return value.source;
  if (typeof value === "string") return value.replace(UNSAFE, (c) => ENTITIES[c] ?? "\ufffd");
  if (typeof value === "number") return String(value);
  return value ? value.map(serialize).join("") : "";
}

const templates = new WeakMap<TemplateStringsArray, string[]>();

/** Strips a template's line breaks and indents. One before an attribute becomes a space. */
function unindented(template: TemplateStringsArray): string[] {
  let parts = templates.get(template);
  if (!parts) {
    parts = template.map((part) => part.replace(/\n *(?=[a-z])/g, " ").replace(/\n */g, ""));
    templates.set(template, parts);
  }
  return parts;
}
