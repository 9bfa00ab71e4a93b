// Collects the files that an exported notebook needs from the page, as gzip in base64.

import type { Workspace } from "../messages";
import { assets } from "../page/config";
import type { Manifest } from "../python/client";
import { fromDocument, fromScript } from "../python/delivery";
import { unpack } from "../python/payload";

export type Packed = [path: string, content: string];

/** Downloaded files are left out, since a notebook has the network and fetches them itself. */
const DOWNLOADED = /(?:^|\/)\.downloads\//;

export function authorsFiles({ modules }: Workspace, manifest: Manifest | null): Promise<Packed>[] {
  const data = Object.entries(manifest?.parts ?? {}).filter(
    ([part]) => part.startsWith("data/") && !DOWNLOADED.test(part),
  );
  return [
    ...Object.entries(modules).map(([path, text]) => fromText(path, text)),
    ...data.map(([part, scripts]) =>
      fromPayload(
        part.slice("data/".length),
        scripts.map(([name]) => name),
      ),
    ),
  ];
}

export async function fromPayload(path: string, scripts: string[]): Promise<Packed> {
  const load = (name: string) => (assets === null ? fromDocument(name) : fromScript(assets + name));
  const content = (await Promise.all(scripts.map(load))).join("");
  await unpack(content); // Detects damage now, rather than in the reader's Jupyter.
  return [path, content];
}

async function fromText(path: string, text: string): Promise<Packed> {
  const gzip = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzip).arrayBuffer());
  return [path, btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""))];
}
