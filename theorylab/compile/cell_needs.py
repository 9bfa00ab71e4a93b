"""What a lesson's cells need of the source folder and of the browser's Python."""

import ast
import posixpath
from dataclasses import replace

from pycore.cells.messages import Workspace
from pycore.cells.scanning import STOOD_IN_FOR
from theorylab.compile.needs import needs_of, obstacles
from theorylab.compile.state import LessonState
from theorylab.load import cell_program
from theorylab.load.front_matter import FrontMatter
from theorylab.load.program import ProgramFinder
from theorylab.model.folder import UnusableFileError, beside
from theorylab.model.frozen import frozen
from theorylab.model.needs import DataFile, Needs
from theorylab.model.problems import SourceError
from theorylab.toolchain.cache import digest


@frozen
class CellNeeds:
    workspace: Workspace
    needs: Needs
    obstacles: dict[str, str]
    """By package: why the browser cannot have it."""


def cell_needs(state: LessonState, matter: FrontMatter, codes: list[str], line: int) -> CellNeeds:
    """`line` is the first cell's."""
    path, finder = state.file.path, ProgramFinder(state.tools.course.folder)
    whole = cell_program.joined_tree(codes)
    try:
        finder.follow_script(path, whole)
    except SourceError as error:
        state.report.problems.extend(replace(x, is_warning=True) for x in error.problems)
    state.consulted |= {x: text and digest(text) for x, text in finder.consulted.items()}
    modules = {x: text for x, text in sorted(finder.consulted.items()) if text is not None}
    everything = ast.Module([*whole.body, *cell_program.joined_tree(modules.values()).body], [])
    listed = [beside(path, named.value) for named in matter.data]
    opened = cell_program.opened_files(everything, path, finder.folder)
    data = _data(state, sorted({*listed, *opened} - modules.keys()), line)

    provided = STOOD_IN_FOR | cell_program.written_modules(codes)
    needs = needs_of(state, (x for x in finder.outside_imports if x.module not in provided))
    packages = {_package(module) for module in needs.imports}
    implied = cell_program.implied_imports(everything, packages) - packages
    needs = replace(needs, imports=needs.imports | implied | {"pycore.cells"}, data=data)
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
    return CellNeeds(workspace, needs, {_package(x): why for x, why in sorted(reasons.items())})


def _package(module: str) -> str:
    return module.partition(".")[0]


def _data(state: LessonState, paths: list[str], line: int) -> tuple[DataFile, ...]:
    folder, files = state.tools.course.folder, []
    for path in filter(folder.files.__contains__, paths):
        try:
            files.append(folder.data_file(path))
        except UnusableFileError as error:
            state.report.warn(line, f"{error}, so cells cannot open it")
    state.data = tuple(dict.fromkeys([*state.data, *files]))
    return tuple(files)
