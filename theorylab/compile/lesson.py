"""The passes that take one source file to a Lesson, in their order."""

import pickle
from dataclasses import replace

from theorylab.compile import homework
from theorylab.compile.assembling import assembled
from theorylab.compile.block import Blocks
from theorylab.compile.cells.glue import paste
from theorylab.compile.cells.preparing import prepare_cells
from theorylab.compile.cells.takeaway import outside_imports
from theorylab.compile.python import secrets
from theorylab.compile.python.korean import is_korean
from theorylab.compile.python.needs import needs_of
from theorylab.compile.python.values import compute
from theorylab.compile.source import started, tree_of
from theorylab.compile.state import LessonState, Tools
from theorylab.compile.text import structure
from theorylab.compile.text.anchors import assign_anchors
from theorylab.compile.text.blocks import read_blocks
from theorylab.compile.text.formulas import typeset
from theorylab.compile.text.header import Header
from theorylab.compile.text.labels import implied_labels
from theorylab.load.data import listed_files
from theorylab.load.program import Import, ProgramFinder
from theorylab.model.homework import Sitting
from theorylab.model.lesson import Lesson
from theorylab.model.problems import SourceError, has_errors
from theorylab.model.sources import LessonFile
from theorylab.toolchain.cache import digest


def compile_lesson(tools: Tools, file: LessonFile, source: str) -> Lesson:
    """Compiles one lesson. The result carries the problems that were found."""
    state = started(tools, file, source)
    if not state.sitting.withholds:
        lesson = _compiled(state)
        if state.has_hidden_checks and not state.is_for_marking:
            lesson = _also_made_from(lesson, _verified(state)[1])
        return _sealed(lesson)
    # Compile with the answers only to verify them, then again without them for publishing.
    whole, verified = _verified(state)
    state.whole = whole
    if has_errors(verified.problems):
        return Lesson(file, problems=state.report.problems)
    lesson = _compiled(state)
    return _sealed(
        replace(
            _also_made_from(lesson, verified),
            secrets=list(secrets.of_lesson(state, runs_python=bool(lesson.pythons))),
            withheld_ids=frozenset(whole.named.keys() - state.named.keys()),
            outline=verified.outline,
            question_prints=verified.question_prints,
        )
    )


def _verified(state: LessonState) -> tuple[LessonState, Lesson]:
    """Compiles the lesson with its answers, as the grader will, adding problems to `state`."""
    report, sitting = replace(state.report, problems=[]), Sitting(is_homework=True)
    whole = LessonState(state.tools, state.file, report, state.matter, state.pieces, sitting)
    whole.is_only_verified = True
    verified = _compiled(whole)
    state.report.problems.extend(verified.problems)
    return whole, verified


def _also_made_from(lesson: Lesson, verified: Lesson) -> Lesson:
    return replace(
        lesson,
        data=(*lesson.data, *verified.data),
        listing=lesson.listing or verified.listing,
        is_provisional=lesson.is_provisional or verified.is_provisional,
        mutants=verified.mutants,
        consulted=verified.consulted | lesson.consulted,
    )


def _sealed(lesson: Lesson) -> Lesson:
    entry = lesson.file, lesson.number, lesson.title, lesson.summary, lesson.pictures
    lesson = replace(
        lesson, entry_digest=digest(pickle.dumps((*entry, lesson.questions, lesson.exercises)))
    )
    return replace(lesson, digest=digest(pickle.dumps(replace(lesson, question_prints=[]))))


def _compiled(state: LessonState) -> Lesson:
    """Runs every pass, in order."""
    # Parse the text, and find its blocks.
    imports = _find_program(state)
    body = tree_of(state)
    state.has_korean_text = is_korean(body.itertext())
    if state.whole:
        secrets.find_files(state, state.whole, body)
    header, blocks = Header(state, body), Blocks()
    structure.place_contents(body, state.matter.toc)
    read_blocks(state, blocks, body)
    homework.read_copies(state, blocks)

    # Run the lesson's Python file.
    compute(state, blocks, [body, *header.elements()], imports)
    implied = implied_labels(state, blocks)
    header.labels |= {name: state.inline(text) for name, text in implied.items()}
    outline = structure.outline(blocks, body)
    # The body goes first, since the macros that it defines hold for the rest.
    roots = [body, *header.elements(), *blocks.copies]

    # Run the cells. Readers can edit a cell to draw anything, so the page may need any plot.
    cells = prepare_cells(state, blocks, body)
    paste(state, blocks, roots)
    state.may_plot = cells is not None or _may_plot(state, blocks, imports)

    # Assign ids and numbers before typesetting, since formulas may refer to them.
    assign_anchors(state, blocks, body, header.title)
    homework.finish_captions(blocks)
    typeset(state, roots)

    lesson = assembled(state, blocks, header, body, outline)
    blocks.clear()  # Blocks form reference cycles that would keep the tree and outputs alive.
    cell_imports = outside_imports(state) if cells and not cells.needs else ()
    return replace(lesson, cells=cells, cell_imports=cell_imports)


def _may_plot(state: LessonState, blocks: Blocks, imports: list[Import]) -> bool:
    if state.sitting.withholds:  # The page's assets must not reveal what the answers import.
        return any("items" in (block.computed or ()) for block in blocks.values())
    return needs_of(state, imports).may_plot


def _find_program(state: LessonState) -> list[Import]:
    """Finds the lesson's Python and data. Returns its imports from outside the source folder."""
    matter, finder = state.matter, ProgramFinder(state.tools.course.folder)
    try:
        # For another tool's lesson, a .py file of the same name is only a copy or a cell's helper.
        if matter.python or state.file.dialect.has_python_file:
            state.program = finder.program(state.file, matter, state.report)
    except SourceError as error:
        state.report.problems.extend(error.problems)
    state.consulted = {path: text and digest(text) for path, text in finder.consulted.items()}
    state.listed = dict.fromkeys(state.tools.course.settings.data, 1)
    state.listed |= listed_files(matter.data, state.file.path, finder.folder, state.report)
    state.lists_folder = bool(matter.data)
    return finder.outside_imports
