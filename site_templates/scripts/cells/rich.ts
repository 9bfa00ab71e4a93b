// Sanitizes HTML, Markdown and LaTeX from a cell, so that they run no script and fetch no file.

import katex from "katex";
import { Marked } from "marked";
import sanitize from "sanitize-html";
import allowed from "../../allowed-html.json";
import { inKatexTerms, MATHJAX_MACROS } from "../node/mathjax";
import { html } from "../results/markup";
import { sealed } from "./sealed";
import { stylesOfStyler } from "./styler";
import type { Rich } from "./surroundings";

const ADDRESS = /^https?:\/\//i;
const UNSEEN = /(?<!-)(?:visibility\s*:\s*hidden|opacity\s*:\s*0(?![.\d]))/i;
const UNSEEN_CELL = /<(t[dh]) hidden="hidden">(?:<table.*?<\/table>|.)*?<\/\1>/gs;
const STYLE = [new RegExp(`^${allowed.styleValue}$`)];
const LEFT_OUT = allowed.notInOutputs.split(" ");
const names = (...lists: string[]) =>
  lists.flatMap((list) => list.split(" ")).filter((name) => !LEFT_OUT.includes(name));

const isCell = (tag: string) => tag === "td" || tag === "th";

const asLink: sanitize.Transformer = (_, { src = "", alt }) => ({
  tagName: "a",
  attribs: ADDRESS.test(src) ? { href: src } : ({} as sanitize.Attributes),
  text: alt || src.slice(0, 200),
});

const unlessEmbedded: sanitize.Transformer = (tagName, given) => {
  if (given.src && !given.src.startsWith("data:")) return asLink(tagName, given);
  const attribs = given.src ? { ...given, src: sealed(given.src) } : given;
  return { tagName, attribs: tagName === "img" ? { alt: "", ...attribs } : attribs };
};

const POLICY: sanitize.IOptions = {
  allowedTags: names(allowed.blockTags, allowed.inlineTags, allowed.wholeTags),
  // These tags are dropped together with their content, which is not readable text.
  nonTextTags: "script style textarea option button svg noscript title template".split(" "),
  allowedAttributes: Object.fromEntries(
    Object.entries(allowed.attributes).map(([tag, list]) => [tag, [...names(list), "hidden"]]),
  ),
  exclusiveFilter: ({ tag, attribs }) => "hidden" in attribs && !isCell(tag),
  allowedStyles: { "*": Object.fromEntries(names(...allowed.styles).map((x) => [x, STYLE])) },
  allowedSchemes: ["http", "https", "mailto"],
  allowedSchemesByTag: { img: ["data"], audio: ["data"], video: ["data"], source: ["data"] },
  allowProtocolRelative: false,
  transformTags: {
    ...Object.fromEntries(["img", "audio", "video", "source"].map((x) => [x, unlessEmbedded])),
    iframe: asLink,
    h1: "h3",
    h2: "h3",
  },
};

const FORMULA =
  /(`+)[\s\S]*?\1|\\\$|\$\$([\s\S]+?)\$\$|\\\[([\s\S]+?)\\\]|(\\begin\{(\w+\*?)\}[\s\S]+?\\end\{\5\})|\$(?!\s)([^$]+?)\$(?!\d)|\\\(([\s\S]+?)\\\)/g;
const LENIENT = { strict: "ignore", errorColor: "var(--tone-red)" } as const;
const PLACE = "\ue000";

type Forms = Rich & { writing(source: string): string };

/** Returns the converters to HTML. With "mathml", formulas need no stylesheet or font. */
export function richForms(macros: Record<string, string>, output?: "mathml"): Forms {
  const markdown = new Marked({ gfm: true });
  // In a student's written answer, "a <b" is text and not a tag, and line breaks are kept.
  const renderer = { html: ({ text }: { text: string }) => html`${text}`.source };
  const plainly = new Marked({ gfm: true, breaks: true, renderer });

  function typeset(source: string, displayMode: boolean): string {
    const known = { ...MATHJAX_MACROS, "\\tone": "\\@secondoftwo{#1}", ...macros };
    const tex = inKatexTerms(source.replaceAll("\0", ""), displayMode, known);
    const options = { displayMode, macros: known, throwOnError: false, maxSize: 50 };
    return katex.renderToString(tex, { ...options, ...(output && { output }), ...LENIENT });
  }

  /** Typesets the formulas in `source`, and passes the rest through `convert`. */
  function withFormulas(source: string, convert: (text: string) => string): string {
    const formulas: string[] = [];
    const marked = source.replaceAll(PLACE, "").replace(FORMULA, (whole, _, a, b, c, __, d, e) => {
      const tex = a ?? b ?? c ?? d ?? e;
      if (tex === undefined) return whole;
      return `${PLACE}${formulas.push(typeset(tex, d === undefined && e === undefined)) - 1}${PLACE}`;
    });
    // Placeholders inside a tag are skipped: a formula's markup would break out of an attribute.
    return convert(marked).replace(/<[^>]*>|\ue000(\d+)\ue000/g, (whole, index) =>
      index ? (formulas[index] ?? "") : whole,
    );
  }

  const textWithMath = (source: string) => withFormulas(source, (text) => html`${text}`.source);

  function safe(source: string): string {
    const styles = stylesOfStyler(source);
    const everyTag: sanitize.Transformer = (tagName, given) => {
      const attribs = styles?.(tagName, given).attribs ?? given;
      const { style = "" } = attribs;
      const isGone = "hidden" in attribs || /display\s*:\s*none/i.test(style);
      if (!isGone && !UNSEEN.test(style)) return { tagName, attribs };
      const keepsPlace = !isGone && isCell(tagName);
      return { tagName: keepsPlace ? tagName : "span", attribs: { hidden: "hidden" } };
    };
    const transformTags = { ...POLICY.transformTags, "*": everyTag };
    const clean = sanitize(source, { ...POLICY, transformTags })
      .replaceAll("\0", "")
      // An invisible cell is only emptied, so that the others stay in their columns.
      .replace(UNSEEN_CELL, "<td></td>")
      // pandas' tables have empty headers, which a screen reader would announce as headers.
      .replace(/<th\b([^<>]*)>\s*<\/th>/g, "<td$1></td>");
    if (!/<(?:img|audio|video)|(?:^|>)\s*[^<\s]/.test(clean)) return "";
    return styles ? `<div class="output-styled">${clean}</div>` : clean;
  }

  return {
    writing: (source) =>
      withFormulas(source, (text) => safe(plainly.parse(text, { async: false }))),
    textWithMath,
    htmlWithMath: (source) => withFormulas(source, safe),
    "text/html": safe,
    "text/markdown": (source) =>
      withFormulas(source, (text) => safe(markdown.parse(text, { async: false }))),
    "text/latex": (source) =>
      /\$|\\[[(]|\\begin/.test(source) ? textWithMath(source) : typeset(source, true),
  };
}
