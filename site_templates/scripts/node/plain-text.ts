// Writes KaTeX's MathML on one line, with the brackets that it then needs to keep its meaning.

type Node = { tag: string; opening: string; text: string; children: Node[] };

const ENTITIES: Record<string, string> = { lt: "<", gt: ">", amp: "&", quot: '"', "#x27": "'" };
const ACCENTS: Record<string, string> = {
  "^": "\u0302",
  "~": "\u0303",
  ˉ: "\u0304",
  "‾": "\u0305",
  "˙": "\u0307",
  "¨": "\u0308",
  ˇ: "\u030c",
  "\u20d7": "\u20d7",
};
const SYMBOL = "(?:[\\d.]+|[^\\s\\p{M}]\\p{M}*)";
const ONE_SYMBOL = new RegExp(`^${SYMBOL}$`, "u");
const ONE_FACTOR = new RegExp(`^√?${SYMBOL}(?:[_^]${SYMBOL})*$`, "u");
const ENDS_TERM = /^$|[-+−±=≠<>≤≥≈∼∝∈→⇒,;:([{\s]$/;
const STARTS_TERM = /^$|^[-+−±=≠<>≤≥≈∼∝∈→⇒,.;:)\]}\s]/;
const INVISIBLE = /[\u2061-\u2064]/g;
const BRACE = /^[⏞⏟]$/;
const STRIKE = "\u0336";
const RUNS_ON = /^[\p{L}\p{N}√]/u;

export function plainText(mathml: string): string {
  const open: Node[] = [{ tag: "", opening: "", text: "", children: [] }];
  for (const [, opening = "", tag = "", text = ""] of mathml.matchAll(
    /(<\/?(\w+)[^>]*>)([^<]*)/g,
  )) {
    if (opening.startsWith("</")) open.pop();
    else {
      const node = { tag, opening, text, children: [] };
      open.at(-1)?.children.push(node);
      if (!opening.endsWith("/>")) open.push(node);
    }
  }
  // The invisible operators stay until now, so that a function of x does not pass for a product.
  return written(open[0], "", "")
    .replace(INVISIBLE, "")
    .replace(/&(\w+|#x27);/g, (_, name) => ENTITIES[name] ?? "");
}

function isBracketed(text: string): boolean {
  let depth = 0;
  for (const [i, character] of text.split("").entries()) {
    depth += +(character === "(") - +(character === ")");
    if (depth === 0) return i > 0 && i === text.length - 1;
  }
  return false;
}

const grouped = (text: string, isBare: boolean) =>
  isBare || isBracketed(text) ? text : `(${text})`;

/** Puts a combining mark on every character. */
const marked = (text: string, mark: string) => text.replace(/&[^;]+;|\P{M}\p{M}*/gu, `$&${mark}`);

/** `before` and `after` are the characters beside the node, which it must not seem to take in. */
function written(node: Node | undefined, before: string, after: string): string {
  if (!node) return "";
  const { tag, opening, text, children } = node;
  const part = (i: number) => written(children[i], "", "");
  const tight = (x: string) => grouped(x, ONE_SYMBOL.test(x) && !RUNS_ON.test(after));
  const script = (sign: string, x: string) => (/^[′″]*$/.test(x) ? x : sign + tight(x));
  const base = () => {
    const x = part(0);
    const isCompound = /^m(frac|sqrt|root|sup)$/.test(alone(children[0])?.tag ?? "");
    return grouped(x, !isCompound);
  };
  // A brace and its label only annotate a part of the formula.
  const braced = [node, children[0]].find((x) => BRACE.test(x?.children[1]?.text ?? ""));
  if (braced && /^m(over|under)$/.test(tag)) return written(braced.children[0], before, after);
  switch (tag) {
    case "mphantom":
      return "";
    case "mspace":
      return Number.parseFloat(opening.split('width="')[1] ?? "1") >= 1 ? " " : "";
    case "msqrt":
      return `√${tight(row(children, "", ""))}`;
    case "mroot":
      return `(${part(0)})^(1/${tight(part(1))})`;
    case "mfrac": {
      const [top, bottom] = [part(0), part(1)];
      if (opening.includes('linethickness="0')) return `${top} choose ${bottom}`;
      const isProduct = /^[\p{L}\p{N}\p{M}.√]+$/u.test(top);
      const fraction = `${grouped(top, isProduct || ONE_FACTOR.test(top))}/${grouped(bottom, ONE_FACTOR.test(bottom))}`;
      return grouped(fraction, ENDS_TERM.test(before) && STARTS_TERM.test(after));
    }
    case "menclose": {
      const inside = row(children, "", "");
      if (opening.includes("strike")) return marked(inside, STRIKE);
      return grouped(inside, ENDS_TERM.test(before) && STARTS_TERM.test(after));
    }
    case "mover":
    case "msup": {
      const above = part(1);
      const accent = tag === "mover" && ACCENTS[above];
      if (!accent) return base() + script("^", above);
      const inside = part(0);
      return ONE_SYMBOL.test(inside) ? marked(inside, accent) : grouped(inside, false) + accent;
    }
    case "munder":
    case "msub":
      return base() + script("_", part(1));
    case "munderover":
    case "msubsup":
      return `${base()}_${grouped(part(1), ONE_SYMBOL.test(part(1)))}${script("^", part(2))}`;
    case "mtable":
    case "mtr": {
      const parts = children.map((_, i) => part(i)).filter(Boolean);
      return parts.join(tag === "mtr" ? " " : "; ");
    }
    default:
      return text + row(children, before, after);
  }
}

const alone = (node?: Node): Node | undefined =>
  node?.children.length === 1 && node.tag !== "msqrt" ? alone(node.children[0]) : node;

/** The first or last character of a node, or a stand-in for it. */
function edge(node: Node | undefined, end: 0 | -1): string {
  if (!node) return "";
  if (node.tag === "mspace") return written(node, "", "");
  if (/^m(frac|sqrt|root)$/.test(node.tag) || (end && /^m(su|over|under)/.test(node.tag)))
    return "x";
  const text = node.text.replace(/&[lg]t;/, "<").replace(INVISIBLE, "");
  return (
    text.at(end) ??
    (node.children
      .map((x) => edge(x, end))
      .join("")
      .at(end) ||
      "")
  );
}

function row(nodes: Node[], before: string, after: string): string {
  const following = [after];
  for (const node of nodes.slice(1).reverse())
    following.push(edge(node, 0) || (following.at(-1) ?? ""));
  let previous = before;
  return nodes
    .map((node) => {
      const text = written(node, previous, following.pop() ?? "");
      previous = edge(node, -1) || previous;
      return text;
    })
    .join("");
}
