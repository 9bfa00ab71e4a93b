// pandas' Styler puts its colours in a style sheet, which no output may have. They move into the
// cells, where the sanitizer checks them like any other.

import type { Transformer } from "sanitize-html";

/** The table's id and then one tag or some classes, as in `set_table_styles`, or one cell's id. */
const SELECTOR = /^#(T_[\w-]+)(?:\s+([a-z]*)((?:\.[\w-]+)*))?$/;

type Rule = { table: string; tag: string; classes: string[]; styles: string };

/** A transformer that adds each element's styles, or undefined if the HTML is not a Styler's. */
export function stylesOfStyler(source: string): Transformer | undefined {
  const byId = new Map<string, string>();
  const general: Rule[] = [];
  const sheets = source.includes("#T_") ? source.split(/<style[^<>]*>/).slice(1) : [];
  for (const sheet of sheets.map((x) => x.split("</style>", 1)[0] ?? "")) {
    for (const [selectors = "", styles = ""] of sheet.split("}").map((rule) => rule.split("{"))) {
      for (const selector of selectors.split(",")) {
        const [, id, tag = "", classes = ""] = SELECTOR.exec(selector.trim()) ?? [];
        if (!id) continue;
        if (tag || classes)
          general.push({ table: id, tag, classes: classes.split(".").slice(1), styles });
        else byId.set(id, `${byId.get(id) ?? ""};${styles}`);
      }
    }
  }
  if (byId.size + general.length === 0) return undefined;
  // As in CSS, the more specific rule wins.
  general.sort((a, b) => a.classes.length - b.classes.length || Number(!b.tag) - Number(!a.tag));
  let table = "";
  return (tagName, attribs) => {
    const { id = "", style = "" } = attribs;
    if (tagName === "table") table = id;
    const has = (name: string) => (attribs.class ?? "").split(" ").includes(name);
    const own = general.filter(
      (x) => x.table === table && (x.tag || tagName) === tagName && x.classes.every(has),
    );
    const all = [...own.map((rule) => rule.styles), byId.get(id) ?? "", style].join(";");
    return { tagName, attribs: /\w/.test(all) ? { ...attribs, style: all } : attribs };
  };
}
