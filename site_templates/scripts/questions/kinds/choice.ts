import type { Kind } from "./kind";

export const choice: Kind = {
  objection: (response) => (response.length > 0 ? "" : "choose"),
  isRight: ({ options = [] }, response) =>
    String([...response].sort()) === String([...options].sort()),
};
