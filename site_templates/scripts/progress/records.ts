// The stored format: see docs/developers/progress.md. Readers hold data in it, so only add to it.

import { attempt } from "../page/attempt";

export const VERSION = 1;
export const STORAGE_PREFIX = "theorylab:";
export const HAND_IN_FORMAT = "theorylab-hand-in";

export type Student = { name: string; number: string };

/** What each kind of entry holds. A new kind is a line here and a line in `CHECKS`. */
export type Contents = {
  learned: object;
  answer: {
    response: string[];
    correct: boolean;
    options?: string[];
    /** Only the first release wrote `gist` and `places`. */
    gist?: string;
    places?: number[];
    variant?: number;
    attempts?: number;
    first?: string[];
  };
  seed: { value: string };
  student: Student;
  exercise: { correct: boolean; share?: number; basis?: number; is_outdated?: boolean };
  /** An edit of an experiment's source is stored as a cell too, with the `original` text. */
  cell: { code: string; language: string; position: number } & Partial<
    Record<"id" | "after" | "original", string>
  >;
};

const CHECKS: Record<Kind, (entry: Record<string, unknown>) => boolean> = {
  learned: () => true,
  answer: ({ response, correct, gist = "", places = [], variant = 0, attempts = 1, ...more }) =>
    [response, more.first ?? [], more.options ?? []].every((x) => isListOf("string", x)) &&
    typeof correct === "boolean" &&
    typeof gist === "string" &&
    isListOf("number", places) &&
    [variant, attempts].every((x) => Number.isInteger(x) && Number(x) >= 0),
  seed: ({ value }) => typeof value === "string",
  student: ({ name, number }) => isListOf("string", [name, number]),
  exercise: ({ correct, share = 0 }) => typeof correct === "boolean" && Number(share) <= 1,
  cell: ({ code, language, position, id = "", after = "", original = "" }) =>
    isListOf("string", [code, language, id, after, original]) &&
    Number(position) >= 0 &&
    Number.isFinite(position),
};

export type Kind = keyof Contents;
export type AnyEntry = { version: number; time: number };
export type Entry<K extends Kind> = AnyEntry & Contents[K];

export const learnedName = (slug: string) => `learned/${slug}` as const;

/** Validates an entry. Unknown kinds and later versions pass unchecked, so imports lose nothing. */
export function isEntry(name: string, value: unknown): value is AnyEntry {
  const entry = (value ?? {}) as AnyEntry;
  const kind = name.match(/^([^/]+)\//)?.[1];
  if (!kind || !Number.isInteger(entry.version) || !Number.isFinite(entry.time)) return false;
  if (entry.version !== VERSION) return entry.version > VERSION;
  return !Object.hasOwn(CHECKS, kind) || CHECKS[kind as Kind](entry);
}

export type Bookmark = AnyEntry & { slug: string; section: string };

export function isBookmark(value: unknown): value is Bookmark {
  const { version, time, slug, section } = (value ?? {}) as Bookmark;
  return version === VERSION && Number.isFinite(time) && isListOf("string", [slug, section]);
}

function isListOf(type: "string" | "number", value: unknown): boolean {
  return Array.isArray(value) && value.every((x) => typeof x === type);
}

export const parsed = (text: string): unknown => attempt(() => JSON.parse(text));
