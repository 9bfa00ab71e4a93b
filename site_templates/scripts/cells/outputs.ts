// How each output of a cell is shown. It needs no DOM, so the build and the page share it.

import type { Check, Display, Output, Raised } from "../messages";
import { filled } from "../placeholders";
import { html, Markup } from "../results/markup";
import { ANIMATION, type Animation, animationView } from "./animation";
import type { Spec } from "./charts/described";
import { CHARTS, chartView } from "./charts/view";
import { IMAGES, type Surroundings, type Words } from "./surroundings";
import { terminal } from "./terminal";
import { widgetView } from "./widgets/view";
import { remark, richBox } from "./wrappers";

const RESULT = "application/vnd.theorylab.result+json";
const WIDGET = "application/vnd.jupyter.widget-view+json";
const RICH = ["text/html", "text/markdown", "text/latex"] as const;
const NEEDS_SCRIPTS = /javascript|widget|plotly|vega|bokeh|holoviews/;
const UNDRAWN = /Plotly\.newPlot\(|vegaEmbed\(|new Animation\(frames|src="iframe_figures\//;
const SHOW_APART =
  "this output's charts or animations cannot be drawn; display each by itself, and not in a frame";
const DEFAULT_REPR = /^<[\w.]+(?: object)?(?: at 0x\w+)?>$/;

export const wordsFrom =
  (strings: Record<string, string>): Words =>
  (key, values = {}) =>
    filled(strings[`cell_${key}`] ?? key, values);

export const isRich = (output: Output): boolean =>
  "data" in output && [RESULT, WIDGET, ...RICH].some((kind) => kind in output.data);

export function shown(output: Output, around: Surroundings): Markup {
  const { say } = around;
  switch (output.output_type) {
    case "stream": {
      // Progress bars write to stderr too, but should not be styled or wrapped like warnings.
      const isWarning = output.name === "stderr" && !/\r[^\n]/.test(output.text);
      return text(output.text, isWarning ? "stderr" : "stdout");
    }
    case "error":
      return raised(output, say);
    case "remark":
      return remark(say(output.about, { subject: output.subject }));
    case "verdict":
      return verdict(output.checks, say);
    case "display_data":
    case "execute_result":
      return drawn(output, around) ?? display(output, around);
    default:
      return html``;
  }
}

// The HTML parser drops a line break that directly follows <pre>, but not one inside <samp>.
const text = (content: string, kind: string) =>
  html`<pre class="output-${kind}" tabindex="0"><samp>${terminal(content.trimEnd())}</samp></pre>`;

function raised({ traceback, ename, evalue, hint }: Raised, say: Words): Markup {
  const lines = traceback.join("\n") || `${ename}: ${evalue}`;
  return html`${text(lines, "error")}${hint && remark(say(`hint_${hint}`))}`;
}

/** An output that we draw from its data, unless it is none, or its data is not as we expect. */
function drawn(output: Display, around: Surroundings): Markup | undefined {
  const { data } = output;
  const chart = Object.keys(CHARTS).find((kind) => kind in data);
  try {
    if (RESULT in data) return around.results(data[RESULT]);
    if (chart) {
      return html`${beside(data, around)}${chartView(chart, data[chart] as Spec, around, picture(output, around))}`;
    }
    if (ANIMATION in data)
      return html`${beside(data, around)}${animationView(data[ANIMATION] as Animation, around)}`;
    if (!(WIDGET in data)) return undefined;
    const id = String((data[WIDGET] as Spec).model_id);
    if (around.model(id)) return html`<div class="widgets">${widgetView(id, around, shown)}</div>`;
    // tqdm's widget is only a progress bar, so nothing of the lesson is missing.
    if (/^(?!HBox\(children=\((?:HTML\(.*)?\w+Progress)\w+\(/.test(String(data["text/plain"])))
      around.warn(UNSAVED);
  } catch (error) {
    around.warn(`an output cannot be drawn, since its data is damaged (${error})`);
  }
  return undefined;
}

const UNSAVED =
  "this widget was saved without its state, so a notice is in its place; " +
  "build with --execute, or have Jupyter save the widgets' state";

/** The text that an output's HTML has besides its chart or animation. */
function beside(data: Display["data"], { rich }: Surroundings): Markup {
  const content = rich?.["text/html"](String(data["text/html"] ?? ""));
  return html`${content && richBox(new Markup(content))}`;
}

function picture({ data, metadata }: Display, around: Surroundings): Markup | undefined {
  const image = IMAGES.find((kind) => kind in data);
  if (!image) return undefined;
  const { alt, width, height } = (metadata?.[image] ?? {}) as Record<string, unknown>;
  const given = Object.entries({ width, height }).filter(([, size]) => Number(size) > 0);
  const sizes = Object.fromEntries(given.map(([side, x]) => [side, `${Math.round(Number(x))}`]));
  return around.image(image, String(data[image]), {
    alt: String(alt || around.say("picture")),
    ...sizes,
  });
}

function display(output: Display, around: Surroundings): Markup {
  const { data } = output;
  const image = picture(output, around);
  if (image) return image;
  const plain = String(data["text/plain"] ?? "");
  const source = String(data["text/html"] ?? "");
  const says = plain && !DEFAULT_REPR.test(plain);
  // scikit-learn and xarray build diagrams from checkboxes, which are unreadable without their CSS.
  const isBetterPlain = says && source.includes("<input");
  const isUndrawn = UNDRAWN.test(source);
  if (isUndrawn) around.warn(SHOW_APART);
  for (const kind of RICH) {
    const usable = kind in data && !(kind === "text/html" && isBetterPlain);
    const content = usable && around.rich?.[kind](String(data[kind]));
    if (content)
      return html`${richBox(new Markup(content))}${isUndrawn && remark(around.say("scripted"))}`;
  }
  const isScripted = NEEDS_SCRIPTS.test(Object.keys(data).join()) || /<script/i.test(source);
  const lacking = isScripted && !isBetterPlain && remark(around.say("scripted"));
  return html`${(says || !(lacking || source)) && plain && text(plain, "value")}${lacking}`;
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
