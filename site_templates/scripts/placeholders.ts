// Fills in the interface's strings, in which `{name}` stands for a value.

export type Values = Record<string, string | number>;

export const filled = (template: string, values: Values): string =>
  template.replace(/\{(\w+)\}/g, (whole, name) =>
    Object.hasOwn(values, name) ? String(values[name]) : whole,
  );
