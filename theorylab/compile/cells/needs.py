"""The files and packages that a lesson's cells need."""

import ast
import posixpath
from collections.abc import Collection, Sequence
from dataclasses import replace

from pycore.cells.messages import Workspace
from pycore.cells.network import place_of
from pycore.cells.scanning import STOOD_IN_FOR
from theorylab.compile.python import data_files
from theorylab.compile.python.needs import needs_of
from theorylab.compile.state import LessonState
from theorylab.execute.planner import Plan
from theorylab.load import cell_program
from theorylab.load.file_reads import Reads
from theorylab.load.modules import Modules
from theorylab.load.program import ProgramFinder
from theorylab.model.execution import Obstacle
from theorylab.model.frozen import frozen
from theorylab.model.needs import Needs, package_of
from theorylab.model.problems import SourceError
from theorylab.model.published import Why
from theorylab.model.sources import Text
from theorylab.toolchain.cache import digest

CHART_LIBRARIES = {"plotly": ("plotly-cartesian", "plotly"), "altair": ("vega",)}


@frozen
class CellNeeds:
    workspace: Workspace
    plan: Plan
    reads: Reads
    files: dict[str, Why]
    """The data files that the cells need, each with the reason."""
    done_without: frozenset[str] = frozenset()
    """Optional packages that the code imports, but that are dropped as the browser lacks them."""

    @property
    def needs(self) -> Needs:
        return self.plan.needs

    @property
    def obstacles(self) -> dict[str, Obstacle]:
        return self.plan.obstacles


def cell_needs(
    state: LessonState, texts: list[Text], line: int, on_request: Sequence[Text] = ()
) -> CellNeeds:
    """What the code needs, as far as is known without running it. `line` is the first cell's."""
    path, finder = state.file.path, ProgramFinder(state.tools.course.folder)
    codes = [text.value for text in texts]
    written = cell_program.written_modules(codes)
    whole = cell_program.joined_tree([*codes, *written.values()])
    try:
        finder.follow_script(path, whole)
    except SourceError as error:
        state.is_provisional = True
        state.report.problems.extend(replace(x, is_warning=True) for x in error.problems)
    state.consulted |= {x: text and digest(text) for x, text in finder.consulted.items()}
    modules = {x: text for x, text in sorted(finder.consulted.items()) if text is not None}
    provided = STOOD_IN_FOR | {"myst_nb"} | written.keys()
    needs = needs_of(state, (x for x in finder.outside_imports if x.module not in provided))
    plan = _planned(state, needs, whole, Modules(modules, path, whole))
    reads = data_files.reads_in_cells(path, modules, [*texts, *on_request], line)
    for address, at in reads.addresses.items() if not plan.obstacles else ():
        if is_at_hand(state, address, at or line):
            reads.paths[place_of(address)] = {at}
    workspace = Workspace(folder=posixpath.dirname(path), modules=modules)
    dropped = frozenset(map(package_of, needs.imports - plan.needs.imports))
    found = CellNeeds(workspace, plan, reads, {}, dropped)
    return with_files(state, found, data_files.needed_files(state, reads), line)


def _planned(state: LessonState, needs: Needs, whole: ast.Module, modules: Modules) -> Plan:
    used = modules.used_by_cells()
    in_use = [x for path in modules.texts for x in modules.without_unused(path, used).body]
    running = ast.Module([*whole.body, *in_use], [])
    packages = set(map(package_of, needs.imports))
    implied = cell_program.implied_imports(running, packages) - packages
    installed = cell_program.installed_by(whole)
    needs = replace(
        needs,
        imports=needs.imports | implied | {"pycore.cells"},
        suggested=(*installed, *needs.suggested, *sorted(implied)),
    )
    # An import is optional if it is only in a module's unused function, or is guarded by `try`.
    everything = ast.Module(
        [x for path in modules.texts for x in modules.tree(path, None).body], []
    )
    unused = cell_program.imported_by(everything) - cell_program.imported_by(running)
    optional = cell_program.guarded_imports(running) | unused | implied
    return state.tools.pythons.planner.for_cells(needs, optional, installed)


def with_files(state: LessonState, found: CellNeeds, files: dict[str, Why], line: int) -> CellNeeds:
    data = data_files.as_data(state, files.keys() - found.workspace["modules"].keys(), line)
    files, workspace = {x.path: files[x.path] for x in data}, found.workspace.copy()
    if found.reads.listed:
        workspace["lacking"] = data_files.lacking(state, found.reads, files)
    plan = replace(found.plan, needs=replace(found.needs, data=data))
    return replace(found, workspace=workspace, plan=plan, files=files)


def with_packages(state: LessonState, found: CellNeeds, missed: Collection[str]) -> CellNeeds:
    """Adds the packages that a run failed to import. An unknown package stays a cell error."""
    planner = state.tools.pythons.planner
    for package in sorted(set(missed) - set(map(package_of, found.needs.imports))):
        needs = replace(found.needs, imports=found.needs.imports | {package})
        plan = planner.for_cells(needs, (), [])
        if not plan.obstacles or package in found.done_without:
            found = replace(found, plan=plan)
    return found


def chart_libraries_of(found: CellNeeds) -> list[str]:
    """The libraries for any chart that a reader could make with the lesson's packages."""
    packages = set() if found.obstacles else set(map(package_of, found.needs.imports))
    return [name for x in sorted(packages) for name in CHART_LIBRARIES.get(x, ())]


def is_at_hand(state: LessonState, address: str, line: int) -> bool:
    """Whether a URL's file is available. Fetches it if allowed, or else records it as missing."""
    if obstacle := state.tools.downloads.obstacle(address):
        state.not_downloaded.setdefault(address, (line, obstacle))
    return not obstacle
