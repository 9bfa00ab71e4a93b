import type { Key } from "../../messages";

/** A response is the keys of the chosen options, or the one text that was typed. */
export type Kind = {
  /** The name of the words that say why this is no answer yet, or nothing. */
  objection(response: string[]): string;
  /** Absent where only a person can judge. */
  isRight?(key: Key, response: string[]): boolean;
};
