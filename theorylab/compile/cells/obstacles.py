"""Warns the author of missing packages, files and downloads that a lesson's cells need."""

from pycore.cells.network import place_of
from theorylab.compile.blocks.cell import Cell
from theorylab.compile.cells.needs import CellNeeds, is_at_hand, with_files
from theorylab.compile.cells.runs import traced
from theorylab.compile.python.needs import note_prospect
from theorylab.compile.state import LessonState
from theorylab.execute.downloads import NOT_ASKED
from theorylab.execute.results import CellRuns
from theorylab.model.execution import Cause, Obstacle, Place
from theorylab.model.published import Why

UNNAMED = "what it downloads"
OUTSIDE = "it is outside the source folder; build the folder that holds both it and the lessons"


def with_remembered_addresses(state: LessonState, cells: list[Cell], found: CellNeeds) -> CellNeeds:
    """Adds the downloads of cells that the build does not run, as recorded by a traced run.

    The record is refreshed when the build is allowed to download.
    """
    downloads, line = state.tools.downloads, found.reads.may_download
    name = state.file.path + " without answers" * state.sitting.withholds
    if downloads.may_fetch and state.tools.execute is not False and not state.is_only_verified:
        _, trace = traced(state, cells, found)
        paths = [*trace["read"], *trace["read_by_checks"]] if trace else []
        read = [downloads.addresses[x] for x in paths if x in downloads.addresses]
        downloads.note_read_by(name, [*read, *state.not_downloaded])
    addresses = downloads.read_by(name)
    if addresses is None and not state.is_only_verified:
        state.not_downloaded[UNNAMED] = line, NOT_ASKED
    files = {place_of(x): Why.READ for x in addresses or () if is_at_hand(state, x, line)}
    return with_files(state, found, found.files | files, line)


def report_obstacles(state: LessonState, found: CellNeeds, runs: CellRuns, line: int) -> None:
    """Warns of each obstacle. If one may be temporary, the lesson is not cached."""
    unreached = {name: x.why for name, x in found.obstacles.items() if x.may_pass}
    for why in dict.fromkeys(unreached.values()):
        names = ", ".join(name for name in unreached if unreached[name] == why)
        state.report.warn(line, f"readers cannot run the cells without {names}: {why}")
    others = {}
    for address, (at, obstacle) in state.not_downloaded.items():
        state.report.warn(at, f"this code lacks {address}: {obstacle.why}")
        others[address] = obstacle
    for path in sorted(found.reads.certain - found.files.keys()):
        why = "there is no such file in the source folder"
        if path.startswith("../"):
            why = OUTSIDE
            state.report.warn(line, f"the cells cannot open {path}: {why}")
        if path not in state.tools.course.folder.files and not runs.runs:
            others[path] = Obstacle(Cause.NO_FILE, why)
    built_in = found.plan.place if runs.runs else Place.NOWHERE
    note_prospect(state, "cells", found.plan, built_in, others)
    if unreached or any(x.cause is Cause.UNREACHABLE for x in others.values()):
        state.is_provisional = True
