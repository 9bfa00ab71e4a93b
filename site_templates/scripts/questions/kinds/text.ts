import type { Kind } from "./kind";

export const text: Kind = {
  objection: ([typed = ""]) => (typed.trim() ? "" : "write"),
  isRight: ({ texts = [] }, [typed = ""]) => texts.some((x) => folded(x) === folded(typed)),
};

/** Normalizes case, spaces, dashes and quotes. Drops thousands commas and a final full stop. */
function folded(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[‘’′]/g, "'")
    .replace(/[“”]/g, '"')
    .replace(/[‐–—−]/g, "-")
    .replace(/(\d)\s+(?=\d)/g, "$1\0")
    .replace(/\s|[.。]\s*$/g, "")
    .replace(/(\d),(?=\d{3}(?!\d))/g, "$1");
}
