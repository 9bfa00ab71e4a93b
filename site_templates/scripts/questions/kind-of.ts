import * as registered from "./kinds";
import type { Kind } from "./kinds/kind";

const KINDS: Record<string, Kind> = registered;

export const kindOf = ({ kind }: { kind: string }) => KINDS[kind] as Kind;
