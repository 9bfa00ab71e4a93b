// Ranks the sections that match a query. One that explains a phrase comes before those that use it.

import type { SearchPage, TermEntry } from "../messages";
import { key, type Query } from "./query";

type Passage = SearchPage["passages"][number];
export type Hit = {
  page: SearchPage;
  anchor: string;
  heading: string;
  text: string;
  score: number;
};

const SCORES = {
  glossaryTerm: 10_000,
  wholeTitle: 3000,
  setOffAsNew: 2000,
  startOfTerm: 1500,
  inTitle: 600,
  inSetOff: 400,
  asPhrase: 200,
  eachWord: 10,
};

/** The hits, best first: one per page, plus glossary terms. Ties stay in the course's order. */
export function ranked(query: Query, pages: SearchPage[], terms: TermEntry[]): Hit[] {
  const defining = terms.flatMap((term) => termHit(query, term, pages));
  const others = pages.filter((page) => !defining.some((hit) => hit.page === page && isSure(hit)));
  const hits = [...defining, ...others.flatMap((page) => bestOf(query, page))];
  const seen = new Set<string>();
  return hits
    .sort((a, b) => b.score - a.score)
    .filter(({ page, anchor }) => seen.size < seen.add(`${page.address}#${anchor}`).size);
}

const isSure = (hit: Hit) => hit.score > SCORES.wholeTitle;

function termHit({ keys }: Query, term: TermEntry, pages: SearchPage[]): Hit[] {
  const names = term.names.map(key);
  const exact = keys.findIndex((x) => names.includes(x));
  const [typed = ""] = keys;
  const isBegun = typed.length > 2 && names.some((name) => name.startsWith(typed));
  if (exact < 0 && !isBegun) return [];
  const [address, anchor = ""] = term.source.split("#");
  const page = pages.find((x) => x.address === address);
  const heading = page?.passages.find(([id]) => id === anchor)?.[1] ?? "";
  const score = exact < 0 ? SCORES.startOfTerm : SCORES.glossaryTerm - 2 * exact - +term.symbol;
  return page ? [{ page, anchor, heading, text: `${term.title}: ${term.meaning}`, score }] : [];
}

function bestOf(query: Query, page: SearchPage): Hit[] {
  const { words, phrase, keys } = query;
  const opening: Passage = ["", "", `${page.summary || page.title}`, []];
  const passages = [opening, ...page.passages];
  const isIn = (word: RegExp, [, heading, text]: Passage) => word.test(heading) || word.test(text);
  if (!words.every((x) => x.test(page.title) || passages.some((y) => isIn(x, y)))) return [];
  const inTitle = words.filter((word) => word.test(page.title)).length / words.length;
  const isTitle = inTitle === 1 && keys.includes(key(page.title));
  const scores = passages.map((passage) => {
    const count = words.filter((word) => isIn(word, passage)).length;
    if (count < words.length || !isIn(phrase, passage)) return count * SCORES.eachWord;
    const setOff = passage[3].filter((x) => phrase.test(x));
    const isNew = setOff.some((x) => keys.includes(key(x)));
    return isNew ? SCORES.setOffAsNew : setOff.length > 0 ? SCORES.inSetOff : SCORES.asPhrase;
  });
  const best = Math.max(...scores);
  const [anchor, heading, text] = passages[isTitle ? 0 : scores.indexOf(best)] ?? opening;
  const breadth = Math.min(SCORES.eachWord - 1, scores.filter(Boolean).length);
  // No bonus is added, so the first page that emphasizes a phrase outranks later ones that do.
  const rest = best === SCORES.setOffAsNew ? 0 : inTitle * SCORES.inTitle + breadth;
  return [{ page, anchor, heading, text, score: isTitle ? SCORES.wholeTitle : best + rest }];
}
