// Links each glossary term, where a section first uses it, to its definition.

import type { TermEntry } from "../messages";
import { escaped, PARTICLES } from "../search/text";
import { page } from "./config";
import { addressOf, courseMap, unitsOf } from "./course";
import { create, lessonBlocks, textsIn } from "./dom";

// No terms are linked in these elements. In a question, a definition could give the answer away.
const LEFT_ALONE = `a, button, summary, label, th, code, pre, output, svg, .math, .math-display,
  .result, .question, .answer-key, .footnotes, .glossary, .plain, .margin-note, [role=status], [data-cell]`;
const RUNNING_TEXT = ".prose :is(p, li, dd)";

export async function linkTerms(slug: string): Promise<void> {
  const map = await courseMap();
  if (!map) return;
  const pageOf = (address: string) => new URL(`${page.root}${address}`, location.href).pathname;
  const units = unitsOf(map);
  const here = units.findIndex((unit) => unit.slug === slug);
  const later = units.slice(here + 1).map((x) => new URL(addressOf(x), location.href).pathname);
  const named: [name: string, term: TermEntry][] = [];
  for (const term of map.terms) {
    if (term.symbol || pageOf(term.address) === location.pathname) continue;
    // Before the unit that defines it, a single word such as "class" has its everyday sense.
    const isAhead = later.includes(pageOf(term.source));
    for (const name of term.names) if (!isAhead || /[\s–-]/.test(name)) named.push([name, term]);
  }
  if (named.length === 0) return;
  const exact = unambiguous(named);
  const loose = unambiguous(named.map(([name, term]) => [plainly(name), term]));
  const pattern = wholeWords([...exact.keys()]);
  const met = new Set<TermEntry>();
  for (const block of lessonBlocks()) {
    if (block.matches("h2")) met.clear();
    for (const text of textsIn(block, LEFT_ALONE)) {
      if (!text.parentElement?.closest(RUNNING_TEXT)) continue;
      const firsts = [...text.data.matchAll(pattern)].flatMap((match) => {
        const name = match[1] ?? "";
        const term = exact.get(name) ?? loose.get(plainly(name));
        if (!term || met.has(term)) return [];
        met.add(term);
        return { term, match };
      });
      for (const { term, match } of firsts.reverse()) link(text, match, term);
    }
  }
}

const plainly = (name: string) =>
  name
    .toLowerCase()
    .replaceAll("’", "'")
    .replace(/[\s–-]+/g, " ");

/** The terms by name. A name that two terms share maps to null, since either could be meant. */
function unambiguous(named: [string, TermEntry][]): Map<string, TermEntry | null> {
  const terms = new Map<string, TermEntry | null>();
  for (const [name, term] of named) {
    terms.set(name, terms.has(name) && terms.get(name) !== term ? null : term);
  }
  return terms;
}

/** A pattern for the names as whole words, longest first, with a plural or a Korean particle. */
function wholeWords(names: string[]): RegExp {
  const spelt = names
    .sort((a, b) => b.length - a.length)
    .map((x) =>
      escaped(x)
        .replace(/['’]/g, "['’]")
        .replace(/[\s–-]+/g, "[\\s–-]+"),
    );
  const letter = "[\\p{sc=Latin}\\p{sc=Greek}\\p{sc=Cyrillic}\\p{sc=Hangul}\\d-]";
  const ending = `(?=(?:${PARTICLES}|입니다|이고|이며)?(?!${letter}))`;
  return new RegExp(`(?<!${letter})(${spelt.join("|")})(?:e?s)?${ending}`, "giu");
}

function link(text: Text, match: RegExpExecArray, term: TermEntry): void {
  const words = text.splitText(match.index);
  words.splitText(match[0].length);
  const anchor = create("a", { className: "term", href: `${page.root}${term.address}` });
  if (term.source !== term.address) anchor.dataset.source = `${page.root}${term.source}`;
  words.replaceWith(anchor);
  anchor.append(words);
}
