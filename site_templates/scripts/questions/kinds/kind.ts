import type { Key } from "../../messages";

/** A response is the keys of the chosen options, or the one text that was typed. */
export type Kind = {
  /** The key of the message that says why a response cannot be submitted, or "" if it can. */
  objection(response: string[]): string;
  /** Marks a response. Kinds that only a person can judge omit this method. */
  isRight?(key: Key, response: string[]): boolean;
};
