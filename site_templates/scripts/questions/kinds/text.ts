import type { Kind } from "./kind";

export const text: Kind = {
  objection: ([typed = ""]) => (typed.trim() ? "" : "write"),
  isRight: ({ texts = [] }, [typed = ""]) =>
    texts.flatMap(spellings).some((x) => folded(x) === folded(typed)),
};

/** A computed number is displayed with thousands commas, which students may leave out. */
const spellings = (key: string) =>
  /^[-−]?\d{1,3}(,\d{3})+(\.\d+)?$/.test(key) ? [key, key.replaceAll(",", "")] : [key];

/** Normalizes case, spaces, dashes and quotes. Drops a final full stop. */
function folded(text: string): string {
  return text
    .replace(/\d(?=[⁰¹²³⁴-⁹⁻])/g, "$&^") // Otherwise 10² would become 102.
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’′]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐–—−]/g, "-")
    .replace(/(\d)\s+(?=\d)/g, "$1\0")
    .replace(/\s|[.。]\s*$/g, "");
}
