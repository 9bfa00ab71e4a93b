// The course's sections, and how much each says about a word.

import type { SearchPage, TermEntry } from "../messages";
import { Vocabulary } from "./guesses";
import { wordsOf } from "./text";
import type { Word } from "./word";

export type Section = {
  page: SearchPage;
  anchor: string;
  heading: string;
  text: string;
  aside: string;
  /** The phrases that the section sets off as new. */
  setOff: string[];
  /** Those phrases, the glossary terms that it introduces, and its id, which may be in English. */
  names: string;
  /** The glossary's meanings of those terms. */
  meanings: string;
  /** Whether this is in a glossary, whose entries have hits of their own. */
  isGlossary: boolean;
};

const WEIGHTS = { text: 1, heading: 0.8, title: 0.5, names: 0.5, meanings: 0.3, aside: 0.12 };
const MOST_REMEMBERED = 200;

export class Corpus {
  readonly sections: Section[];
  /** The section that introduces each term. */
  readonly sources = new Map<TermEntry, Section>();
  /** Made at the start, since it would otherwise hold up the first key that finds nothing. */
  readonly vocabulary: Vocabulary;
  private readonly usualLength: number;
  private readonly known = new Map<string, Float32Array>();
  private readonly shortNames: string[][];
  private readonly present = new Map<string, boolean>();

  constructor(
    pages: SearchPage[],
    readonly terms: TermEntry[],
  ) {
    const elsewhere = terms.filter((x) => x.source !== x.address);
    const glossaries = new Set(elsewhere.map((x) => x.address.split("#")[0]));
    this.sections = pages.flatMap((page) =>
      page.passages.map(([anchor, heading, text, aside, setOff]) => ({
        page,
        anchor,
        heading,
        aside,
        setOff,
        text: anchor ? text : `${page.summary} ${text}`.trim(),
        names: [...setOff, anchor || page.address.replace(/.*\/|\.html$/g, "")].join("; "),
        meanings: "",
        isGlossary: glossaries.has(page.address),
      })),
    );
    for (const term of terms) this.place(term);
    this.vocabulary = new Vocabulary(this.sections.flatMap(textsOf));
    this.shortNames = terms
      .filter((term) => !term.symbol)
      .map((term) => term.names.map(wordsOf).flatMap((x) => (x.length === 1 ? x : [])));
    const total = this.sections.reduce((sum, x) => sum + x.text.length, 1);
    this.usualLength = total / this.sections.length;
  }

  private place(term: TermEntry): void {
    const [address, anchor = ""] = term.source.split("#");
    const inPage = this.sections.filter((x) => x.page.address === address);
    const section = inPage.find((x) => x.anchor === anchor);
    // A term may link to something other than a heading.
    const source = section ?? (inPage[0] && { ...inPage[0], anchor });
    if (!source) return;
    source.names += `; ${term.title}`;
    source.meanings += ` ${term.meaning}`;
    this.sources.set(term, source);
  }

  /** The other one-word names that the glossary gives to any of these words. */
  synonyms(words: string[]): string[] {
    const same = this.shortNames.filter((names) => names.some((x) => words.includes(x)));
    return same.flat().filter((x) => !words.includes(x));
  }

  has(source: string): boolean {
    const pattern = new RegExp(source, "i");
    const has =
      this.present.get(source) ??
      this.sections.some((x) => textsOf(x).some((y) => pattern.test(y)));
    this.present.set(source, has);
    return has;
  }

  /** How much each section says about a word. They are kept, since a key changes only one word. */
  strengths(word: Word, name: string, among?: (i: number) => boolean): Float32Array {
    if (this.known.size > MOST_REMEMBERED) this.known.clear();
    const known = this.known.get(name);
    if (known) return known;
    const strengths = new Float32Array(this.sections.length);
    this.sections.forEach((x, i) => {
      if (!among || among(i)) strengths[i] = this.strength(word, x);
    });
    this.known.set(name, strengths);
    return strengths;
  }

  private strength(word: Word, section: Section): number {
    // As in BM25, each further use adds less, and a long section needs more of them.
    const uses = word.count(section.text) / (0.6 + (0.4 * section.text.length) / this.usualLength);
    return (
      (WEIGHTS.text * uses) / (uses + 1.2) +
      WEIGHTS.heading * word.best(section.heading) +
      WEIGHTS.title * word.best(section.page.title) +
      WEIGHTS.names * word.best(section.names) +
      WEIGHTS.meanings * word.best(section.meanings) +
      WEIGHTS.aside * word.best(section.aside)
    );
  }
}

const textsOf = (x: Section) => [x.text, x.heading, x.page.title, x.names, x.meanings, x.aside];
