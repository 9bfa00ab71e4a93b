"""What a lesson's cells need of the source folder and of the browser's Python."""

import ast
import posixpath
from collections.abc import Sequence
from dataclasses import replace

from pycore.cells.messages import Workspace
from pycore.cells.scanning import STOOD_IN_FOR
from theorylab.compile import data_files
from theorylab.compile.needs import needs_of, obstacles
from theorylab.compile.state import LessonState
from theorylab.load import cell_program
from theorylab.load.file_reads import Reads
from theorylab.load.program import ProgramFinder
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs
from theorylab.model.problems import SourceError
from theorylab.model.published import Why
from theorylab.model.sources import Text
from theorylab.toolchain.cache import digest


@frozen
class CellNeeds:
    workspace: Workspace
    needs: Needs
    obstacles: dict[str, str]
    """By package: why the browser cannot have it."""
    reads: Reads
    files: dict[str, Why]
    """Its data."""


def with_files(state: LessonState, found: CellNeeds, files: dict[str, Why], line: int) -> CellNeeds:
    data = data_files.as_data(state, files.keys() - found.workspace["modules"].keys(), line)
    files = {x.path: files[x.path] for x in data}
    return replace(found, needs=replace(found.needs, data=data), files=files)


def cell_needs(
    state: LessonState, texts: list[Text], line: int, on_request: Sequence[Text] = ()
) -> CellNeeds:
    """With the data that is known before a run. `line` is the first cell's."""
    path, finder = state.file.path, ProgramFinder(state.tools.course.folder)
    codes = [text.value for text in texts]
    whole = cell_program.joined_tree(codes)
    try:
        finder.follow_script(path, whole)
    except SourceError as error:
        state.report.problems.extend(replace(x, is_warning=True) for x in error.problems)
    state.consulted |= {x: text and digest(text) for x, text in finder.consulted.items()}
    modules = {x: text for x, text in sorted(finder.consulted.items()) if text is not None}
    everything = ast.Module([*whole.body, *cell_program.joined_tree(modules.values()).body], [])

    provided = STOOD_IN_FOR | {"myst_nb"} | cell_program.written_modules(codes)
    needs = needs_of(state, (x for x in finder.outside_imports if x.module not in provided))
    packages = {_package(module) for module in needs.imports}
    implied = cell_program.implied_imports(everything, packages) - packages
    needs = replace(needs, imports=needs.imports | implied | {"pycore.cells"})
    reasons = obstacles(state, needs)
    if reasons and (installed := cell_program.installed_by(whole)):
        with_those = replace(needs, site_requirements=(*needs.site_requirements, *installed))
        if len(left := obstacles(state, with_those)) < len(reasons):
            needs, reasons = with_those, left
    optional = cell_program.guarded_imports(everything) | implied
    if dropped := {module for module in reasons if _package(module) in optional}:
        needs = replace(needs, imports=needs.imports - dropped)
        reasons = obstacles(state, needs)
    workspace = Workspace(folder=posixpath.dirname(path), modules=modules)
    reads = data_files.reads_in_cells(path, modules, [*texts, *on_request], line)
    lacking = {_package(x): why for x, why in sorted(reasons.items())}
    found = CellNeeds(workspace, needs, lacking, reads, {})
    return with_files(state, found, data_files.needed_files(state, reads), line)


def _package(module: str) -> str:
    return module.partition(".")[0]
