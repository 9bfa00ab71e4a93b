// Where progress is kept: this page's storage, or that of a frame which all pages share.

import { attempt } from "../page/attempt";
import { create } from "../page/dom";
import { STORAGE_PREFIX } from "./records";

/** Write all these keys or none, removing those set to null, and then read all with the prefix. */
export type StorageRequest = { prefix: string; changes: Record<string, string | null> };
export type StorageReply = { saved: boolean; stored: Record<string, string> };
export type Store = (request: StorageRequest) => Promise<StorageReply>;

/** `open` is a function because even naming `localStorage` throws when storage is blocked. */
export function writeAndRead(
  { prefix, changes }: StorageRequest,
  open = (): Record<string, string> => localStorage,
): StorageReply {
  const ours = (key: string) => key.startsWith(STORAGE_PREFIX) && key.startsWith(prefix);
  const replaced: [string, string | null][] = [];
  const write = (key: string, value: string | null) => {
    if (value === null) delete open()[key];
    else open()[key] = value;
  };
  const saved = attempt(() => {
    for (const [key, value] of Object.entries(changes).filter(([key]) => ours(key))) {
      replaced.push([key, open()[key] ?? null]);
      write(key, value);
    }
    return true;
  });
  // Undoing in reverse passes only through states that have fitted in storage.
  if (!saved) for (const pair of replaced.reverse()) attempt(() => write(...pair));
  const keys = attempt(() => Object.keys(open()).filter(ours)) ?? [];
  return {
    saved: Boolean(saved),
    stored: Object.fromEntries(keys.map((x) => [x, open()[x] ?? ""])),
  };
}

export function pageStore(onChange: () => void): Store {
  addEventListener("storage", onChange);
  return async (request) => writeAndRead(request);
}

/** Returns the store that scorm.ts provides, if this page is inside its frame. */
export const lmsStore = () => attempt(() => (parent as { theorylabStore?: Store }).theorylabStore);

// Milliseconds to wait for a reply. A frame whose file is missing still fires "load".
const PATIENCE = 3000;

export function frameStore(src: string, onChange: () => void): Store {
  const frame = create("iframe", { src, hidden: true });
  const loaded = new Promise((resolve) => frame.addEventListener("load", resolve));
  addEventListener("message", ({ source }) => source === frame.contentWindow && onChange());
  document.body.append(frame);
  let hasAnswered = false;
  return async (request) => {
    await loaded;
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow?.postMessage(request, "*", [port2]);
    return new Promise<StorageReply>((resolve) => {
      let isLate = false;
      port1.onmessage = ({ data }) => {
        hasAnswered = true;
        port1.close();
        if (isLate) onChange();
        else resolve(data);
      };
      setTimeout(() => {
        isLate = !hasAnswered;
        if (isLate) resolve({ saved: false, stored: {} });
      }, PATIENCE);
    });
  };
}
