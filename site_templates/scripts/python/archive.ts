// An archive is one line of JSON with each file's size, and then the files.

import type { CPython } from "./emscripten";
import type { Files } from "./files";

// The date that theorylab/runtime/inside/precompile.py expects of a source with bytecode.
const MODIFIED = 1_000_000_000_000;

/** Copies the files into `folder`, except those whose names are absolute paths. */
export function extract(archive: Uint8Array, files: Files, folder: string): void {
  let start = archive.indexOf(0x0a) + 1;
  const header = new TextDecoder().decode(archive.subarray(0, start));
  const made = new Set<string>();
  for (const [name, size] of JSON.parse(header) as [string, number][]) {
    const path = name.startsWith("/") ? name : `${folder}/${name}`;
    const parent = path.slice(0, path.lastIndexOf("/"));
    if (!made.has(parent)) files.mkdirTree(parent);
    made.add(parent);
    files.writeFile(path, archive.subarray(start, start + size), { canOwn: true });
    if (name.endsWith(".py")) files.utime(path, MODIFIED, MODIFIED);
    start += size;
  }
}

/** Decompresses a Zstandard frame with the decoder in Python's WebAssembly. */
export function fromZstandard(frame: Uint8Array, python: CPython): Uint8Array {
  const allocate = (bytes: number) => {
    const pointer = python._malloc(bytes);
    if (!pointer) throw new Error("out of memory");
    return pointer;
  };
  const source = allocate(frame.length);
  python.HEAPU8.set(frame, source);
  const size = Number(python._ZSTD_getFrameContentSize(source, frame.length));
  const target = allocate(size);
  const written = python._ZSTD_decompress(target, size, source, frame.length);
  if (written !== size) throw new Error("an archive did not decompress");
  const contents = python.HEAPU8.slice(target, target + size);
  python._free(target);
  python._free(source);
  return contents;
}
