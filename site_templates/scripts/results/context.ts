import type { Context, Label, Scalar } from "../messages";
import { filled, type Values } from "../placeholders";
import { html, Markup } from "./markup";

export type { Context, Label };

/** Looks up an own property only, since an author may use a name such as "constructor". */
export const own = <T>(record: Record<string, T>, name: string): T | undefined =>
  Object.hasOwn(record, name) ? record[name] : undefined;

export const plainLabel = (text: string): Label => ({ html: html`${text}`.source, text });

export const nameLabel = (name: string, context: Context): Label =>
  own(context.labels, name) ?? plainLabel(name.replaceAll("_", " "));

export const nameText = (name: string, context: Context): string => nameLabel(name, context).text;

/** The label of a category, text cell or text readout. Without a label, the text is shown as is. */
export const valueLabel = (value: string, context: Context): Label =>
  own(context.labels, value) ?? plainLabel(value);

/** Whether a value is text. NaN and the infinities arrive as strings too, since JSON lacks them. */
export const isText = (value: Scalar | undefined): value is string =>
  typeof value === "string" && !/^(NaN|-?Infinity)$/.test(value);

export const shown = (label: Label): Markup => new Markup(label.html);

export const phrase = (key: string, context: Context, values: Values = {}): string =>
  filled(own(context.strings, key) ?? key, values);

/** A context for one part of a result, whose ids cannot clash with its siblings'. */
export const within = (context: Context, part: string | number): Context => ({
  ...context,
  id: `${context.id}-${part}`,
});
