// How each output of a cell is shown. It needs no DOM, so the build and the page share it.

import type { Check, Display, Output, Raised, Shown } from "../messages";
import { filled } from "../placeholders";
import { html, type Markup } from "../results/markup";
import { terminal } from "./terminal";

export type Words = (key: string, values?: Record<string, string | number>) => string;

/** Converters to safe HTML for the formats that need a large library. "" means nothing is left. */
export type Rich = Record<"text/html" | "text/markdown" | "text/latex", (source: string) => string>;

export const RESULT = "application/vnd.theorylab.result+json";
const RICH = ["text/html", "text/markdown", "text/latex"] as const;
const IMAGES = ["image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"];
const NEEDS_SCRIPTS = /javascript|widget|plotly|vega|bokeh|holoviews/;
const DEFAULT_REPR = /^<[\w.]+(?: object)?(?: at 0x\w+)?>$/;

export const wordsFrom =
  (strings: Record<string, string>): Words =>
  (key, values = {}) =>
    filled(strings[`cell_${key}`] ?? key, values);

export const isRich = (output: Output): boolean =>
  "data" in output && [RESULT, ...RICH].some((kind) => kind in output.data);

export function shown(output: Output, say: Words, rich?: Rich): Shown {
  switch (output.output_type) {
    case "stream": {
      // Progress bars write to stderr too, but should not be styled or wrapped like warnings.
      const isWarning = output.name === "stderr" && !/\r[^\n]/.test(output.text);
      return markup(text(output.text, isWarning ? "stderr" : "stdout"));
    }
    case "error":
      return markup(raised(output, say));
    case "remark":
      return markup(remark(say(output.about, { subject: output.subject })));
    case "verdict":
      return markup(verdict(output.checks, say));
    case "clear":
      return { html: "" };
    default:
      return display(output, say, rich);
  }
}

const markup = (content: Markup): Shown => ({ html: content.source });
const remark = (words: string) => html`<p class="output-remark">${words}</p>`;

// The HTML parser drops a line break that directly follows <pre>, but not one inside <samp>.
const text = (content: string, kind: string) =>
  html`<pre class="output-${kind}" tabindex="0"><samp>${terminal(content.trimEnd())}</samp></pre>`;

function raised({ traceback, ename, evalue, hint }: Raised, say: Words): Markup {
  const lines = traceback.join("\n") || `${ename}: ${evalue}`;
  return html`${text(lines, "error")}${hint && remark(say(`hint_${hint}`))}`;
}

function display({ data, metadata }: Display, say: Words, rich?: Rich): Shown {
  if (RESULT in data) return { result: RESULT };
  const plain = String(data["text/plain"] ?? "");
  const source = String(data["text/html"] ?? "");
  const image = IMAGES.find((kind) => kind in data);
  const says = plain && !DEFAULT_REPR.test(plain);
  // scikit-learn and xarray build diagrams from checkboxes, which are unreadable without their CSS.
  const isBetterPlain = says && source.includes("<input");
  for (const kind of image ? [] : RICH) {
    const usable = kind in data && !(kind === "text/html" && isBetterPlain);
    const content = usable && rich?.[kind](String(data[kind]));
    if (content) return { html: `<div class="output-rich scrolls">${content}</div>` };
  }
  if (image) {
    const { alt, width, height } = (metadata[image] ?? {}) as Record<string, unknown>;
    const given = Object.entries({ width, height }).filter(([, size]) => Number(size) > 0);
    const sizes = Object.fromEntries(given.map(([side, x]) => [side, `${Math.round(Number(x))}`]));
    return { image, attributes: { alt: String(alt || say("picture")), ...sizes } };
  }
  const isScripted = NEEDS_SCRIPTS.test(Object.keys(data).join()) || /<script/i.test(source);
  const lacking = isScripted && !isBetterPlain && remark(say("scripted"));
  return markup(html`${(says || !(lacking || source)) && plain && text(plain, "value")}${lacking}`);
}

function verdict(checks: Check[], say: Words): Markup {
  const passed = checks.filter((check) => check.passed).length;
  const summary = say(passed === checks.length ? "all_passed" : "some_passed", {
    passed,
    total: checks.length,
  });
  const item = (check: Check) => {
    const facts = (["call", "expected", "got", "error"] as const).map(
      (fact) => check[fact] && html`<dt>${say(fact)}</dt><dd><code>${check[fact]}</code></dd>`,
    );
    return html`<li class="${check.passed ? "passed" : "failed"}">
      <span class="visually-hidden">${say(check.passed ? "passed" : "failed")}: </span>
      ${check.source && html`<code>${check.source}</code>`}
      ${check.message && html`<p>${check.message}</p>`}
      ${facts.some(Boolean) && html`<dl>${facts}</dl>`}
    </li>`;
  };
  return html`<div class="output-verdict" data-outcome="${passed === checks.length ? "correct" : "incorrect"}">
    <b>${summary}</b><ul>${checks.map(item)}</ul>
  </div>`;
}
