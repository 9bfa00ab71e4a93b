import type { Kind } from "./kind";

export const written: Kind = { objection: ([typed = ""]) => (typed.trim() ? "" : "write") };
