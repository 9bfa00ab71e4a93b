// Formats the numbers that only a chart shows, in the same style as pycore.lab.numbers.

/**
 * Rounds half up, after dropping the floating-point noise that could push a half either way. It
 * avoids Intl.NumberFormat, whose first use blocks the page for 50 ms.
 */
export function fixed(value: number, decimals: number, comma = ","): string {
  const units = Math.round(Number((Math.abs(value) * 10 ** decimals).toPrecision(15)));
  const digits = (units / 10 ** decimals).toFixed(decimals);
  const grouped = digits.replace(/^\d+/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, comma));
  return withMinus(value < 0 && units > 0 ? `-${grouped}` : grouped);
}

/** The separator for thousands. Numbers that may be years take none. */
export const commaFor = (values: readonly (number | null)[]): string =>
  values.every((x) => x === null || (x >= 1500 && x <= 2200)) ? "" : ",";

export const withMinus = (text: string): string => text.replaceAll("-", "−");

export const isWhole = (value: number | null): boolean => Number.isInteger(value ?? 0);

/** One format for a column of values, fine enough to tell its ends apart. */
export function formatFor(values: readonly (number | null)[]): (value: number | null) => string {
  const finite = values.filter(Number.isFinite);
  const [low, high] = extent(finite) ?? [0, 0];
  const [whole, comma] = [finite.every(isWhole), commaFor(values)];
  const needed = 2 - Math.floor(Math.log10(high - low));
  const decimals = whole ? 0 : needed > 3 && needed <= 9 ? needed : 3;
  return (value) => {
    if (value === null) return "";
    const size = Math.abs(value);
    if (size === Infinity) return value < 0 ? "−∞" : "∞";
    const readable = size === 0 || (size >= 0.5 / 10 ** decimals && size < 1e12);
    if (readable) return fixed(value, decimals, comma);
    const digits = Math.floor(Math.log10(size)) + needed - 1;
    return withMinus(value.toExponential(digits > 2 && digits <= 12 ? digits : 2));
  };
}

export const formatNumber = (value: number): string => formatFor([value])(value);

export const formatPoint = (x: number, y: number): string =>
  `(${formatNumber(x)}, ${formatNumber(y)})`;

export function extent(values: readonly (number | null)[]): [number, number] | undefined {
  let [low, high] = [Infinity, -Infinity];
  // By index, which is several times quicker than an iterator over arrays of mixed types.
  for (let i = 0; i < values.length; i++) {
    const value = values[i] ?? null;
    if (value === null) continue;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  return low <= high ? [low, high] : undefined;
}

const NUMERAL = /^[−-]?(0|[1-9]\d*|[1-9]\d{0,2}(,\d{3})+)(\.\d+)?(e[−+-]?\d+)?$/;

/** The numbers that categories stand for, if all of them are numerals. */
export function numerals(categories: string[]): number[] | undefined {
  if (!categories.every((text) => NUMERAL.test(text))) return undefined;
  const values = categories.map((text) => Number(text.replaceAll("−", "-").replaceAll(",", "")));
  return values.every(Number.isFinite) ? values : undefined;
}

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export const hundredths = (value: number): number => Math.round(value * 100) / 100;

export const percent = (fraction: number): string => `${hundredths(fraction * 100)}%`;
