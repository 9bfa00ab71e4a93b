// The TeX that authors know from MathJax, rewritten for KaTeX. Every line stays where it was, so
// that an error's position gives the author's line.

import type { KatexOptions } from "katex";

export type Macros = NonNullable<KatexOptions["macros"]>;

const each = (names: string, body: string) => names.split(" ").map((name) => [name, body]);
const within = (environment: string) => `\\begin{${environment}}#1\\end{${environment}}`;

export const MATHJAX_MACROS: Macros = Object.fromEntries(
  [
    ...each("require vspace leftroot uproot skew", "\\@firstoftwo{}{#1}"),
    ...each("hfill hfil shoveleft shoveright qedhere oldstyle", ""),
    ...each("class cssId style", "\\@secondoftwo{#1}"),
    ...each("ensuremath lefteqn", "{#1}"),
    ...each("mathbbm mathds", "\\mathbb"),
    ...each("mbox textsc", "\\text{#1}"),
    // Authors write \* where their Markdown would take a bare * for emphasis.
    ["*", "*"],
    ["scr", "\\mathscr"],
    ["mit", "\\mathnormal"],
    ["Tiny", "\\tiny"],
    ["strut", "\\mathstrut"],
    ["mspace", "\\mskip#1\\relax"],
    ["overparen", "\\overgroup"],
    ["underparen", "\\undergroup"],
    ["iiiint", "\\mathop{\\iint\\!\\!\\!\\iint}\\nolimits"],
    ["idotsint", "\\mathop{\\int\\cdots\\int}\\nolimits"],
    ["cancelto", "\\cancel{#2}^{#1}"],
    ["sideset", "\\mathop{{\\vphantom{#3}}#1\\!#3\\nolimits#2}"],
    ["matrix", within("matrix")],
    ["pmatrix", within("pmatrix")],
    ["cases", within("cases")],
    ["eqalign", within("aligned")],
    ["displaylines", within("gathered")],
  ].map(([name, body = ""]) => [`\\${name}`, body]),
);

const GROUP = String.raw`\{(?:[^{}]|\{[^{}]*\})*\}`;
const ARGUMENT = String.raw`\s*(?:${GROUP}|\\[a-zA-Z]+|\w)`;
const NAME = String.raw`\s*\{?\s*(\\[a-zA-Z]+)\s*\}?\s*`;
const pattern = (source: string) => new RegExp(source, "g");

const OPERATOR = pattern(String.raw`\\DeclareMathOperator(\*?)${NAME}(${GROUP})`);
const WITH_DEFAULT = pattern(String.raw`\\(?:re)?newcommand\*?${NAME}\[([1-9])\]\s*\[([^\][]*)\]`);
const DEFINITION = /\\(?:re)?newcommand\*?\s*(?=\{?\s*(\\[a-zA-Z]+))/g;
const POSITION = /(\\begin\s*\{(?:array|aligned|alignedat|gathered)\})\[[tbc]\]/g;
const ENVIRONMENT =
  /\\(begin|end)\s*\{(align|alignat|gather|equation|displaymath|eqnarray|multline|flalign|split)\*?\}/g;
const SAME_AS: Record<string, string> = {
  multline: "gather",
  flalign: "align",
  displaymath: "equation",
};
const INLINE_FORMS: Record<string, string> = {
  align: "aligned",
  alignat: "alignedat",
  gather: "gathered",
  equation: "gathered",
  split: "aligned",
};

/** Rewrites the TeX that KaTeX would reject, or would typeset differently from MathJax. */
export function inKatexTerms(tex: string, display: boolean, macros: Macros): string {
  return withSingleEscapes(tex)
    .replace(OPERATOR, "\\def$2{\\operatorname$1$3}")
    .replace(WITH_DEFAULT, (_, name: string, count: string, usual: string) => {
      const others = "#2#3#4#5#6#7#8#9".slice(0, 2 * Number(count) - 2);
      return `\\def${name}{\\@ifnextchar[{${name}@}{${name}@[${usual}]}}\\def${name}@[#1]${others}`;
    })
    .replace(DEFINITION, (_, name: string) => {
      // MathJax defines a command whether or not it exists, and KaTeX has \R, \N and many more.
      macros[name] ??= "";
      return "\\renewcommand";
    })
    .replace(POSITION, "$1")
    .replace(ENVIRONMENT, (_, side: string, name: string) => {
      if (name === "eqnarray") return side === "begin" ? "\\begin{darray}{rcl}" : "\\end{darray}";
      const known = SAME_AS[name] ?? name;
      // The starred form is used, since only an equation with a label gets a number.
      return `\\${side}{${display && known !== "split" ? `${known}*` : INLINE_FORMS[known]}}`;
    });
}

/** Turns \\{ and \\} into \{ and \}. Authors double the backslash for GitHub's Markdown. */
function withSingleEscapes(tex: string): string {
  const doubled = /(?<!\\)\\(\\[{}])/g;
  const found = new Set(tex.match(doubled));
  return found.size === 2 && !/\\(?:begin|substack)/.test(tex) ? tex.replace(doubled, "$1") : tex;
}

const TEXT = pattern(String.raw`\\(?:text(?:rm|bf|it|tt|sf)?|mbox)\s*${GROUP}`);
const COLUMNS = pattern(String.raw`(\\begin\s*\{array\}\s*)(${GROUP})`);
const UNBRACED = pattern(
  String.raw`([_^]|\\(?:hat|bar|tilde|vec|dot|ddot|widehat|widetilde|overline)(?![a-zA-Z]))` +
    String.raw`(\s*\\(?:(?:math[a-z]+|boldsymbol|bm|operatorname|sqrt|hat|bar|tilde|vec|overline)` +
    `(?![a-zA-Z])${ARGUMENT}|(?:max|min|sup|inf|log|ln|exp|lim)(?![a-zA-Z])))`,
);

/** Rewrites TeX that KaTeX has rejected, to accept the mistakes that MathJax forgives. */
export function leniently(tex: string, display: boolean): string {
  const tagged = tex.split("\\tag").length > 2 ? tex.replaceAll("{aligned}", "{align*}") : tex;
  const read = tagged
    .replace(/&(lt|gt);/g, "\\$1 ")
    .replace(TEXT, (text) => text.replace(/\$[^$]*\$|\\.|[_^&%#]/g, asCharacter))
    .replace(COLUMNS, (_, begin: string, columns: string) => begin + plainColumns(columns))
    .replace(UNBRACED, "$1{$2}")
    .replace(/\\unicode\{(x?)([0-9a-fA-F]{1,7})\}/g, (_, hex, n) => `{\\char${hex && '"'}${n}}`)
    .replace(/\\bbox\s*(?:\[([^\][]*)\])?/g, (_, look) => (/border/.test(look) ? "\\boxed" : ""))
    .replace(/\\root\b([^\\]*)\\of\b/g, "\\sqrt[$1]")
    .replace(/\\buildrel\b(.{1,200}?)\\over\b/g, "\\stackrel{$1}")
    .replace(/\\(?:begin|end)\{subequations\}/g, "");
  return display ? read : read.replace(/\\tag\{([^{}]*)\}/g, "\\quad\\text{($1)}");
}

const asCharacter = (mark: string) =>
  mark.length > 1 ? mark : mark === "^" ? "\\textasciicircum{}" : `\\${mark}`;

const plainColumns = (columns: string) =>
  columns
    .replace(/@\{[^{}]*\}/g, "")
    .replace(/\*\{(\d\d?)\}\{([^{}]*)\}/g, (_, times, column) => column.repeat(Number(times)));
