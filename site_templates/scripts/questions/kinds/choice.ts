import type { Kind } from "./kind";

export const sameInAnyOrder = (these: string[], those: string[]) =>
  String([...these].sort()) === String([...those].sort());

export const choice: Kind = {
  objection: (response) => (response.length > 0 ? "" : "choose"),
  isRight: ({ options = [] }, response) => sameInAnyOrder(response, options),
};
