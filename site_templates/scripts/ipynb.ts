// Exports the lesson, with the reader's edits, as a notebook for any Jupyter. Loaded on demand.

import { config, manifest, words } from "./cells/config";
import type { CellData, Takeaway } from "./messages";
import { jsonIn } from "./page/dom";
import { provide } from "./page/scripts";
import { authorsFiles, fromPayload } from "./takeaway/files";
import { proseAroundCells } from "./takeaway/prose";
import { folderFor, holding, PYCORE, unpacking } from "./takeaway/unpacking";

type Written = { data: CellData; code: string; box: Element | null };
type Cell = { source: string; [more: string]: unknown };

const takeaway = jsonIn<Takeaway>(document, "#tl-takeaway");

// Metadata that collapses a cell's code, in JupyterLab and in Colab.
const FOLDED = { jupyter: { source_hidden: true }, cellView: "form" };

const text = (source = ""): Cell => ({ cell_type: "markdown", metadata: {}, source });
const code = (source: string, metadata = {}): Cell => ({
  cell_type: "code",
  metadata,
  source,
  execution_count: null,
  outputs: [],
});

/** A cell's `assert` checks. Other tools' tests are in a locked cell already, or need that tool. */
const asserts = ({ checks }: CellData) =>
  (checks?.groups ?? [])
    .filter(({ style }) => style === "asserts")
    .map((group) => group.code)
    .join("\n");

/** Defines `assert_matches_solution`. It runs before the reader's cell can change any variable. */
function matcher({ checks }: CellData): string {
  const groups = (checks?.groups ?? []).filter((x) => x.style === "asserts" && x.solution);
  const { solution, reads } = groups[0] ?? {};
  if (!solution) return "";
  return `import pycore.matching as _matching
assert_matches_solution = _matching.matcher(
    ${JSON.stringify(solution)},
    _matching.copies(globals(), ${JSON.stringify(reads)}),
)`;
}

async function asNotebook(written: Written[]): Promise<string> {
  const prose = proseAroundCells(config.macros);
  const cells = [text(prose.shift()), ...(await setUp(written))];
  for (const { data, code: source, box } of written) {
    // These tags let "Run All" continue past an intended error or an unsolved exercise.
    const skipped = data.automatic ? [] : ["skip-execution"];
    const tags = [...skipped, ...(data.may_raise ? ["raises-exception"] : [])];
    cells.push(code(matcher(data), { tags: skipped, ...FOLDED }));
    cells.push(code(source, { tags, ...(box ? {} : FOLDED) }), code(asserts(data), { tags }));
    if (box) cells.push(text(prose.shift()));
  }
  const kernelspec = { name: "python3", display_name: "Python 3", language: "python" };
  const kept = cells.filter((x) => x.source.trim()).map((x, n) => ({ ...x, id: `c${n}` }));
  const notebook = { cells: kept, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 5 };
  return JSON.stringify(notebook, null, 1);
}

/** The opening cells, which say what to install and unpack the lesson's files. */
async function setUp(written: Written[]): Promise<Cell[]> {
  const { workspace } = config;
  const codes = written.flatMap((cell) => [matcher(cell.data), cell.code, asserts(cell.data)]);
  const python = [...codes, ...Object.values(workspace.modules)].join("\n");
  const withPycore = takeaway.pycore.length > 0 && /\b(?:pycore|myst_nb)\b/.test(python);
  const own = authorsFiles(workspace, manifest);
  const files = await Promise.all(
    withPycore ? [...own, fromPayload(PYCORE, takeaway.pycore)] : own,
  );
  const needs = manifest ? packages(/\b(?:numpy|pycore)\b/.test(python)) : imports();
  if (!files.length) return [text(needs)];
  const folder = folderFor(files);
  const place = words(own.length ? "notebook_works_in" : "notebook_unpacks", { folder });
  return [
    text(`${needs}\n\n${place}`.trim()),
    ...holding(files, words("notebook_files")).map((source) => code(source, FOLDED)),
    code(unpacking(folder, own.length ? workspace.folder : null, withPycore)),
  ];
}

/** Markdown that says what to install. It is not a code cell, so nothing is installed unasked. */
function packages(withNumpy: boolean): string {
  const used = Object.entries(takeaway.packages).filter(([x]) => withNumpy || x !== "numpy");
  if (!used.length) return "";
  const versions = used.map((pair) => pair.join(" ")).join(", ");
  const command = `%pip install ${used.map(([name]) => name).join(" ")}`;
  return `${words("notebook_packages", { versions })}\n\n\`\`\`\n${command}\n\`\`\``;
}

function imports(): string {
  const names = takeaway.imports.map((name) => `\`${name}\``).join(", ");
  return `${names && words("notebook_imports", { names })} ${words("notebook_may_lack")}`.trim();
}

export type AsNotebook = typeof asNotebook;
provide(asNotebook);
