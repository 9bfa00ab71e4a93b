"""Decides which data files are published with the Python that readers can run."""

import ast
import posixpath
from collections.abc import Collection, Iterable
from fnmatch import fnmatchcase
from pathlib import PurePosixPath

from pycore.cells.listing import Lacking
from theorylab.compile.state import LessonState
from theorylab.execute.lending import Trace
from theorylab.load.cell_program import joined_tree
from theorylab.load.file_reads import Reads, reads_of
from theorylab.load.modules import Modules, Reach
from theorylab.model.folder import UnusableFileError, seen_from
from theorylab.model.needs import DataFile
from theorylab.model.published import Why
from theorylab.model.sources import ENDINGS, Text
from theorylab.status import first_few

MOST_NAMED = 4


def reads_in_program(modules: Modules, needed: Reach | None, then: list[ast.Expr]) -> Reads:
    """The files that a lesson's Python reads, followed by the expressions in `then`.

    With `needed`, only that part of the Python is scanned.
    """
    paths = sorted(modules.texts, key=lambda path: path == modules.entry)
    scripts = [(path, 1, modules.tree(path, needed)) for path in paths]
    scripts.append((modules.entry, 1, ast.Module(list(then), [])))
    return reads_of(scripts, posixpath.dirname(modules.entry))


def reads_in_cells(lesson: str, texts: dict[str, str], codes: list[Text], line: int) -> Reads:
    cells = [(lesson, code.line, joined_tree([code.value])) for code in codes]
    script = ast.Module([x for *_, tree in cells for x in tree.body], [])
    modules, folder = Modules(texts, lesson, script), posixpath.dirname(lesson)
    used = modules.used_by_cells()
    reads = reads_of([*((x, 1, modules.without_unused(x, used)) for x in texts), *cells], folder)
    # An unused function may be for readers or only for the author, so its files get only a warning.
    for path in reads_of([(x, 1, modules.tree(x, None)) for x in texts], folder).paths:
        if path not in reads.paths:
            reads.patterns.setdefault(path, (lesson, line))
    return reads


def needed_files(state: LessonState, reads: Reads, trace: Trace | None = None) -> dict[str, Why]:
    """The data files that the code needs, from its text, `data:` and a run's trace, if any."""
    state.lists_folder |= bool(reads.paths or reads.patterns or reads.listed)
    folder = state.tools.course.folder
    named = {
        x
        for x in reads.paths
        if (x in folder.files or x in folder.downloads) and not x.lower().endswith(ENDINGS)
    }
    if trace:
        _refuse_unlisted(state, reads, set(trace["read"]) - named)
        named = named - set(trace["written"]) | {*trace["read"], *trace["read_by_checks"]}
    listed = (x for x in state.listed if x not in state.private_files)
    return dict.fromkeys(listed, Why.LISTED) | dict.fromkeys(sorted(named), Why.READ)


def _refuse_unlisted(state: LessonState, reads: Reads, found: set[str]) -> None:
    """What a listing finds may be private, if it begins with _ or `data` has only other files."""
    for glob in sorted(reads.globs):
        unlisted = [x for x in sorted(found) if fnmatchcase(x, glob) and x not in state.listed]
        if not any(fnmatchcase(x, glob) for x in state.listed):
            unlisted = [x for x in unlisted if f"/{x}".count("/_") > f"/{glob}".count("/_")]
        if unlisted:
            file, line = reads.patterns[glob]
            cause = f"this finds and reads {first_few(unlisted, MOST_NAMED)}, which 'data' omits"
            remedy = "list there what readers may have, and keep the code from finding the rest"
            state.report_in(file).lenient(False).error(line, f"{cause}; {remedy}")


def as_data(state: LessonState, paths: Iterable[str], line: int) -> tuple[DataFile, ...]:
    """Returns data files for Python, and records that this lesson depends on them."""
    found = []
    for path in sorted(paths):
        try:
            state.data[path] = state.tools.course.folder.data_file(path)
            found.append(state.data[path])
        except UnusableFileError as error:
            state.is_provisional = True
            state.report.warn(line, f"{error}, so Python cannot open it")
    return tuple(found)


def heed(state: LessonState, trace: Trace, line: int) -> None:
    """Makes the lesson depend on every file that its Python accessed, for incremental builds."""
    state.lists_folder |= trace["looked"]
    as_data(state, (x for x in trace["lent"] if not x.endswith("/")), line)


def seen_but_left_out(trace: Trace, shipped: Collection[str]) -> list[str]:
    """The unpublished files and folders that the code listed or checked for."""
    folders = [x for x in trace["lent"] if x.endswith("/")]
    return [x for x in trace["lent"] if x not in folders and x not in shipped] + [
        x for x in folders if not any(path.startswith(x) for path in shipped)
    ]


def lacking(state: LessonState, reads: Reads, shipped: Collection[str]) -> Lacking:
    """The extensions of the unpublished data files, by folder. No file name is revealed.

    Only folders that the page has, or that its code names, are included.
    """
    paths = [PurePosixPath(x) for x in (*shipped, state.file.path)]
    folders = {str(folder) for path in paths for folder in path.parents} | reads.listed
    found: dict[str, set[str]] = {}
    for name in state.tools.loans.files.keys() - {*shipped, *state.private_files}:
        path = PurePosixPath(name)
        nearest = next(x for x in path.parents if str(x) in folders)
        found.setdefault(str(nearest), set()).add(path.suffix if nearest == path.parent else "/")
    return {folder: sorted(endings) for folder, endings in sorted(found.items())}


def advise(state: LessonState, reads: Reads, shipped: Collection[str], *, has_run: bool) -> None:
    """Suggests a `data:` line wherever the code may read a file that is not published."""
    for pattern, (file, line) in reads.patterns.items():
        is_vague = not posixpath.basename(pattern).strip("*")
        if has_run and is_vague:
            continue  # The run has shown what this reads.
        fits = [x for x in state.tools.loans.files if fnmatchcase(x, pattern)]
        fits = [x for x in fits if is_vague or x.count("/") == pattern.count("/")]
        known = {*shipped, *state.private_files, *(() if "*" in pattern else state.usage.read)}
        left_out = [x for x in fits if x not in known and "/_" not in f"/{x}"]
        if left_out and state.listed.keys().isdisjoint(fits):
            cause = "the build cannot tell which files this reads"
            state.report_in(file).warn(line, f"{cause}; {data_line(state, left_out)}")


def data_line(state: LessonState, paths: list[str]) -> str:
    names = [seen_from(state.file.path, x) for x in paths]
    return (
        f"of {first_few(names, MOST_NAMED)}, list the ones to publish under data in the front "
        f"matter, as in 'data: [{names[0]}]' (globs work too)"
    )
