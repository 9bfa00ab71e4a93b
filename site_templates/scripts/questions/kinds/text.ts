import type { Kind } from "./kind";

export const text: Kind = {
  objection: ([typed = ""]) => (typed.trim() ? "" : "write"),
  isRight: ({ texts = [] }, [typed = ""]) => texts.some((x) => folded(x) === folded(typed)),
};

/** Normalizes an answer's case, spaces, dashes and quotes, and drops a final full stop. */
function folded(text: string): string {
  const plain = text.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[‐–−]/g, "-");
  return plain.replace(/(\d)\s+(?=\d)/g, "$1\0").replace(/\s|[.。]\s*$/g, "");
}
