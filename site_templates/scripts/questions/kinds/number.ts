import type { Kind } from "./kind";

export const number: Kind = {
  objection: ([typed = ""]) => (readings(typed).length > 0 ? "" : "number"),
  isRight({ value = Number.NaN, tolerance = 0 }, [typed = ""]) {
    // The tiny margin keeps rounding error from rejecting a response exactly at the tolerance.
    const allowed = tolerance + Math.abs(value) * 1e-12;
    return readings(typed).some((x) => Math.abs(x - value) <= allowed);
  },
};

/** The numbers that a text can mean: "1,500" is one and a half to some readers. */
function readings(typed: string): number[] {
  const text = typed.normalize("NFKC").replace(/\s/g, "").replace(/[−–]/g, "-");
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
