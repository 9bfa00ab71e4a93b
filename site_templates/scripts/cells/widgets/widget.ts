// What every kind of widget is drawn with.

import type { Output } from "../../messages";
import { html, Markup } from "../../results/markup";
import type { Model, Surroundings } from "../surroundings";

/** How to draw each kind of widget, by its model's name. */
export type Kinds = Record<string, (widget: Widget) => Markup>;

type Inside = { child(id: string): Markup; output(output: Output): Markup };

// Heights and positions are left out: they suit Jupyter's controls on a wide screen, and not ours.
const LAYOUT = `width visibility flex flex_flow justify_content align_items align_self order margin
  padding border border_top border_right border_bottom border_left grid_area grid_gap grid_row
  grid_column grid_template_columns grid_template_areas`.split(/\s+/);
/** With no backslash, and no function but these, a value cannot name an address. */
const SAFE_VALUE = /^(?:(?:repeat|minmax|calc|rgba?|hsla?)\(|[\w\s#.,%"'/)-])+$/;

export const idIn = (reference: unknown) => String(reference).replace("IPY_MODEL_", "");

export class Widget {
  constructor(
    private id: string,
    readonly state: Model,
    readonly around: Surroundings,
    readonly inside: Inside,
  ) {}

  /** The attributes of the widget's element. touching.ts knows each `kind` that can be touched. */
  own(className: string, kind?: string): Markup {
    const { state, around } = this;
    const layout = around.model(idIn(state.layout)) ?? {};
    const style = around.model(idIn(state.style)) ?? {};
    const rules = [
      ...LAYOUT.map((name) => [name.replaceAll("_", "-"), layout[name]]),
      ["--own", style.button_color ?? style.handle_color ?? style.bar_color],
    ].filter(([, value]) => typeof value === "string" && SAFE_VALUE.test(value));
    const tone = state.button_style || state.bar_style || state.box_style;
    const tooltip = state.tooltip ?? state.description_tooltip;
    return html`class="widget ${className}"${[
      kind && html` data-kind="${kind}" data-widget="${around.widgets === "awake" ? this.id : ""}"`,
      state._options_labels && html` data-options="${JSON.stringify(state._options_labels)}"`,
      layout.display === "none" && html` hidden`,
      tone && html` data-tone="${String(tone)}"`,
      tooltip && html` title="${String(tooltip)}"`,
      rules.length > 0 && html` style="${rules.map((rule) => rule.join(":")).join(";")}"`,
    ]}`;
  }

  /** The attributes of a form control. A reload must not restore a value without its picture. */
  get field(): Markup {
    const isOff = this.state.disabled || this.around.widgets === "frozen";
    return html`autocomplete="off"${isOff && html` disabled`}`;
  }

  /** An attribute for a control that reports only the value that the reader ends on. */
  lazy(isUsuallyContinuous: boolean): Markup {
    return html`${!(this.state.continuous_update ?? isUsuallyContinuous) && html` data-lazy`}`;
  }

  text(source: unknown): Markup {
    const text = String(source ?? "");
    return new Markup(this.around.rich?.textWithMath(text) ?? html`${text}`.source);
  }

  /** The text of a control. Its name must be plain text, so a formula is also given as its TeX. */
  name(source: unknown): Markup {
    const text = this.text(source);
    if (!text.source.includes('class="katex')) return text;
    return html`<span aria-hidden="true">${text}</span>
      <span class="visually-hidden">${String(source).replace(/[$\\]/g, " ")}</span>`;
  }

  get description(): Markup {
    const { description = "", description_allow_html: isHtml } = this.state;
    const rich = isHtml && this.around.rich?.htmlWithMath(String(description));
    return rich ? new Markup(rich) : this.name(description);
  }

  /** The description, or else a name that only screen readers get. */
  get label(): Markup {
    const { description, tooltip, placeholder } = this.state;
    if (String(description ?? "").trim())
      return html`<span class="widget-label">${this.description}</span>`;
    // ipywidgets' default placeholder is a space of no width.
    const name = String(tooltip || placeholder || "").replace("\u200b", "");
    return html`<span class="visually-hidden">${name || this.around.say("widget_unnamed")}</span>`;
  }
}
