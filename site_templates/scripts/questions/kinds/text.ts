import type { Kind } from "./kind";

export const text: Kind = {
  objection: ([typed = ""]) => (typed.trim() ? "" : "write"),
  isRight: ({ texts = [] }, [typed = ""]) => texts.some((x) => folded(x) === folded(typed)),
};

/** Without what keyboards and habits vary: case, spaces, the shape of a dash, a last full stop. */
function folded(text: string): string {
  const plain = text.normalize("NFKC").toLowerCase().replace(/[‘’]/g, "'").replace(/[‐–−]/g, "-");
  return plain.replace(/(\d)\s+(?=\d)/g, "$1\0").replace(/\s|[.。]\s*$/g, "");
}
