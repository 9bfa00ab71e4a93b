import type { Kind } from "./kind";

export const number: Kind = {
  objection: ([typed = ""]) => (readings(typed).length > 0 ? "" : "number"),
  isRight({ value = Number.NaN, tolerance = 0, rounded, digits }, [typed = ""]) {
    const whole = plain(typed).replace(/,(?=\d{3}\b)|\.0*$/g, "");
    if (digits && /^[+-]?\d+$/.test(whole)) return BigInt(whole) === BigInt(digits);
    // The tiny margin keeps rounding error from rejecting a response exactly at the tolerance.
    // It has a limit, so that a large integer must still be exact.
    const allowed = tolerance * (1 + 1e-9) + Math.min(Math.abs(value) * 1e-12, 0.001);
    // If the right answer is 34, then "34%" means 34 with its unit, and not 0.34.
    const texts = Math.abs(value) > 1 ? [typed, typed.replace(/[%％]\s*$/, "")] : [typed];
    const isRounded = (x: number) => x.toPrecision(14) === rounded?.toPrecision(14);
    return texts.flatMap(readings).some((x) => Math.abs(x - value) <= allowed || isRounded(x));
  },
};

// Three digits after a space are thousands, as in "1 000/3".
const MIXED = /^([^\d.,]*)(\d+)\s+(\d\d?)\s*[/⁄]\s*(\d+)/;
const improper = (_: string, sign: string, whole: string, top: string, bottom: string) =>
  `${sign}${Number(whole) * Number(bottom) + Number(top)}/${bottom}`;

function plain(typed: string): string {
  // Normalizing alone would turn "10²" into 102, and "1½" into 11/2.
  if (/[¹²³⁰⁴-⁹]/.test(typed)) return "";
  const spaced = typed.replace(/[¼-¾⅐-⅞]/, " $&").normalize("NFKC");
  return spaced.replace(MIXED, improper).replace(/\s/g, "").replace(/[−–]/g, "-");
}

/** The numbers that a text can mean: "1,500" is one and a half to some readers. */
function readings(typed: string): number[] {
  const text = plain(typed);
  const [top = "", bottom, ...more] = text.replace(/%$/, "").split(/[/⁄]/);
  const scale = text.endsWith("%") ? 100 : 1;
  const divisors = bottom === undefined ? [1] : more.length > 0 ? [] : decimals(bottom);
  const values = decimals(top).flatMap((x) => divisors.map((divisor) => x / divisor / scale));
  return values.filter(Number.isFinite);
}

function decimals(text: string): number[] {
  const spellings = [text.replace(",", ".")];
  if (/^[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text)) spellings.push(text.replaceAll(",", ""));
  return spellings.filter((x) => /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(x)).map(Number);
}
