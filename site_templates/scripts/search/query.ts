// Turns a search query into patterns that match the ways in which a text may spell it.

export type Query = {
  words: RegExp[];
  /** Matches all the words, in order. */
  phrase: RegExp;
  /** The normalized forms (see `key`) of the phrases that the query may mean, likeliest first. */
  keys: string[];
};

export const PARTICLES =
  "에서는|에서도|으로는|이라는|에서|에게|에는|으로|이란|이나|부터|까지|보다|처럼|[은는이가을를의에와과도로만란]";
const PARTICLE = new RegExp(`(?:${PARTICLES})$`);
const MOST_WORDS = 12;
const WORD = /\p{sc=Hangul}+|(?:(?!\p{sc=Hangul})[\p{L}\p{N}\p{M}])+/gu;
const BETWEEN_WORDS = "(?:['’]s|e?s|[가-힣]{0,3})[\\s,.()_–—-]*";
const GREEK = `alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi
  rho sigma sigma tau upsilon phi chi psi omega`.split(/\s+/);
const greekLetter = (i: number) => String.fromCharCode("α".charCodeAt(0) + i);
const GREEK_NAMES = new Map(GREEK.map((name, i) => [greekLetter(i), name]));
const GREEK_VARIANTS: Record<string, string> = { epsilon: "ϵ", theta: "ϑ", phi: "ϕ" };

const unaccented = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .normalize("NFC");

/** Maps each plain Latin letter to itself and its accented forms. */
const ACCENTED = new Map<string, string>();
for (let code = 0xe0; code < 0x180; code++) {
  const letter = String.fromCharCode(code);
  const plain = unaccented(letter);
  if (/^[a-z]$/.test(plain)) ACCENTED.set(plain, (ACCENTED.get(plain) ?? plain) + letter);
}

export const escaped = (text: string) => text.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&");

function wordsOf(text: string): string[] {
  const words =
    unaccented(text.toLowerCase())
      .replace(/['’]s\b/g, "")
      .match(WORD) ?? [];
  return words.map((word) => GREEK_NAMES.get(word) ?? word);
}

/** Normalizes a phrase, so that all its spellings give the same key. */
export const key = (text: string) => wordsOf(text).join("");

/**
 * The queries to try in turn. Only the second strips a Korean particle to leave one syllable, since
 * 차이 is usually not 차 with a particle.
 */
export function readings(text: string): Query[] {
  const [usual, loose] = [parse(text, 2), parse(text, 1)];
  if (!usual || !loose) return [];
  return loose.phrase.source === usual.phrase.source ? [usual] : [usual, loose];
}

/** Parses a query. `shortest` is the minimum length of a word's stem. */
function parse(text: string, shortest: number): Query | undefined {
  const typed = wordsOf(text).slice(0, MOST_WORDS);
  const stem = (word: string) => {
    const bare = word.replace(PARTICLE, "").replace(/(?<=[a-z]{3})(ies|(?<!s)s)$/, "");
    return bare.length >= shortest ? bare : word;
  };
  // A particle after a Latin word, as in KL을, comes out as a word of its own.
  const isParticle = (word: string, i: number) => i > 0 && !word.replace(PARTICLE, "");
  const stems = typed.filter((word, i) => !isParticle(word, i)).map(stem);
  const symbols = text.trim() ? [escaped(text.trim().slice(0, 100))] : [];
  const sources = stems.length > 0 ? stems.map(spellings) : symbols;
  if (sources.length === 0) return undefined;
  const last = stem(typed.at(-1) ?? "");
  const keys = [typed, [...typed.slice(0, -1), last], stems].map((words) => words.join(""));
  return {
    words: sources.map((source) => new RegExp(source, "i")),
    phrase: new RegExp(sources.join(BETWEEN_WORDS), "i"),
    keys: [...keys, `${keys[2]}y`, `${keys[0]}s`].filter((x) => keys[0] && x),
  };
}

function spellings(word: string): string {
  // Korean compounds are written with spaces and without.
  if (/\p{sc=Hangul}/u.test(word)) return [...word].join(" ?");
  const letters = [...word].map((x) => (ACCENTED.has(x) ? `[${ACCENTED.get(x)}]` : x)).join("");
  // Matches only at the start of a word, so that "eta" is not found in "beta".
  const spelt = /^\w/.test(word) ? `(?:\\b|(?=[À-ſ]))${letters}` : letters;
  const greek = GREEK.lastIndexOf(word);
  return greek < 0 ? spelt : `(?:${spelt}|[${greekLetter(greek)}${GREEK_VARIANTS[word] ?? ""}])`;
}
