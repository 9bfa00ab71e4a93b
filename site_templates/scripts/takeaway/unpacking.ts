// Generates the Python with which an exported notebook embeds its files and unpacks them.

import { hash } from "../questions/hash";
import type { Packed } from "./files";

export const PYCORE = "pycore.zip";
// Jupyter's server drops the connection at a message of 10 MB.
const CELL_CHARACTERS = 4_000_000;

// A JSON string is also a valid Python string literal.
const quoted = JSON.stringify;

/** A folder name from a hash of the files, so another lesson or version never shares the folder. */
export const folderFor = (files: Packed[]): string =>
  `lesson-files-${hash(files.join()).toString(16).padStart(8, "0")}`;

/** The source of the cells that store the files in the `_packed` dict. */
export function holding(files: Packed[], comment: string): string[] {
  const cells: string[] = [];
  let cell = `# ${comment}\n_packed = {}`;
  for (const [path, content] of files) {
    for (let start = 0; start < content.length; start += CELL_CHARACTERS) {
      const piece = content.slice(start, start + CELL_CHARACTERS);
      if (cell.length + piece.length > 1.5 * CELL_CHARACTERS) {
        cells.push(cell);
        cell = `# ${comment}`;
      }
      cell += `\n_packed.setdefault(${quoted(path)}, {})[${start}] = "${piece}"`;
    }
  }
  return [...cells, cell];
}

/** The code that unpacks the files. `lesson` is the subfolder to work in, or null to stay put. */
export function unpacking(folder: string, lesson: string | null, withPycore: boolean): string {
  const enter = `
    lesson = root / ${quoted(lesson)}
    lesson.mkdir(parents=True, exist_ok=True)
    os.chdir(lesson)
    sys.path[at:at] = [str(lesson), str(root)]`;
  const pycore = `
    sys.path.insert(at, str(root / ${quoted(PYCORE)}))
    from pycore.jupyter import prepare

    prepare(get_ipython())`;
  return `def _unpack(name):
    import base64, gzip, os, pathlib, sys

    here = pathlib.Path.cwd()
    root = next((x for x in (here, *here.parents) if x.name == name), here / name)
    for path, pieces in _packed.items():
        file = root / path
        if not file.exists():
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(gzip.decompress(base64.b64decode("".join(pieces.values()))))
    at = next((i for i, x in enumerate(sys.path) if x.endswith("-packages")), len(sys.path))\
${lesson === null ? "" : enter}${withPycore ? pycore : ""}


_unpack(${quoted(folder)})`;
}
