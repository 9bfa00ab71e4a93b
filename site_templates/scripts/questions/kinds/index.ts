// The registry of kinds of question, by their names in theorylab/questions/kinds.

export { choice } from "./choice";
export { number } from "./number";
export { text } from "./text";
export { written } from "./written";
