"""Reads a lesson's file, in any format, and parses it into an element tree."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from xml.etree.ElementTree import Element, SubElement

from theorylab.compile.state import LessonState, Tools
from theorylab.load.front_matter import FrontMatter, split_front_matter
from theorylab.markup import Context, parse_pieces
from theorylab.model.folder import NOTEBOOK, beside, composed
from theorylab.model.lines import first_line_of_included, split_cell, split_included
from theorylab.model.problems import Report, SourceError
from theorylab.model.regex import regex
from theorylab.model.sources import LessonFile, Piece, Prose, Text
from theorylab.questions.withholding import mark_answers, withhold

MAY_CITE = regex(r"(?<![A-Za-z0-9_])@|cite|include")


def started(tools: Tools, file: LessonFile, source: str) -> LessonState:
    """Reads a lesson's front matter and pieces, and returns the passes' first state."""
    report = tools.course.folder.report(file.path, []).lenient(file.is_imported)
    matter, pieces = _read(tools, file, source, report)
    sitting = tools.answers.sitting(homework=matter.homework, answers=matter.answers)
    return LessonState(tools, file, report, matter, pieces, sitting)


def _read(
    tools: Tools, file: LessonFile, source: str, report: Report
) -> tuple[FrontMatter, list[Piece]]:
    if file.path.lower().endswith(NOTEBOOK):
        from theorylab.load.notebook import Raw, read_notebook

        raw: Raw = "nothing" if ("raw-cells", "false") in file.metadata else file.dialect.raw_cells
        with_answers = bool(tools.answers.shows_answers) and not tools.answers.all_are_homework
        try:
            return read_notebook(source, report, raw=raw, with_answers=with_answers)
        except SourceError as error:
            if len(tools.course.files) == 1:
                raise
            # One damaged file must not hide the rest of the course.
            report.warn(error.problems[0].line, error.problems[0].cause)
            return FrontMatter(), [Prose(tools.course.strings[file.language]["unreadable"], 1)]
    matter, markdown, first_line = split_front_matter(composed(source), report)
    return matter, [Prose(markdown, first_line)]


def tree_of(state: LessonState) -> Element:
    settings = state.tools.course.settings
    bibliography = _bibliography(state)
    body = _parsed(state)
    if state.sitting.is_homework:
        mark_answers(body)
    if settings.preamble:
        _define(body, settings.preamble)
    if body.find(".//citation") is not None or body.find(".//*[@name='references']") is not None:
        from theorylab.compile.text.citations import cite  # pybtex is slow to import.

        cite(state, body, bibliography, _cited_in_course(state))
    return body


def _cited_in_course(state: LessonState) -> Iterator[tuple[set[str], list[str]]]:
    """Each lesson's citation keys, but not from comments or withheld parts, and its files."""
    state.lists_folder = True
    for file in state.tools.course.files:
        with suppress(SourceError):  # The error is reported when that lesson is compiled.
            if MAY_CITE.search(source := state.read(file.path)):
                other = started(state.tools, file, source)
                other.texts_read = state.texts_read
                if works := _parsed(other).findall(".//citation/work"):
                    yield {x.attrib["key"].lower() for x in works}, _bibliography(other)


def _parsed(state: LessonState) -> Element:
    settings, matter, pieces = state.tools.course.settings, state.matter, state.pieces
    if state.file.is_imported:
        state.metadata = dict(state.file.metadata) | matter.metadata
    context = Context(
        dialect=state.file.dialect,
        has_bibliography=bool(matter.bibliography or settings.bibliography),
        substitutions=settings.substitutions | matter.substitutions,
        metadata=state.metadata,
        other_books=settings.other_books,
        attachments={split_cell(x.line)[0]: x.attachments for x in pieces if isinstance(x, Prose)},
        sections=state.file.sections,
        include=lambda name: _included(state, name),
        withhold=partial(withhold, state.withheld, state.report)
        if state.sitting.withholds
        else None,
    )
    return parse_pieces(pieces, state.report, context, computed=bool(state.program))


def _bibliography(state: LessonState) -> list[str]:
    named = ((name, beside(state.file.path, name.value)) for name in state.matter.bibliography)
    own = [path for name, path in named if _exists(state, name, path)]
    return [*own, *state.tools.course.settings.bibliography]


def _included(state: LessonState, name: Text) -> Text | None:
    paths = [state.file.path, *state.lesson.included]
    holder = paths[0 if state.file.dialect.includes_beside_lesson else split_included(name.line)[0]]
    path = beside(holder, name.value)
    if not _exists(state, name, path):
        return None
    if path.lower().endswith(NOTEBOOK):
        state.report.error(name.line, "a notebook cannot be included; link to it instead")
        return None
    if path == holder:
        state.report.error(name.line, "a file cannot include itself")
        return None
    try:
        text = composed(state.read(path))
    except SourceError as error:
        state.report.error(name.line, f"cannot include '{name.value}': {error.problems[0].cause}")
        return None
    if path not in state.lesson.included:
        state.lesson.included.append(path)
    return Text(text, first_line_of_included(state.lesson.included.index(path) + 1))


def _exists(state: LessonState, name: Text, path: str) -> bool:
    files = state.tools.course.folder.files
    if path not in files:
        state.texts_read[path] = None
        hint = state.hint(path, files)
        state.report.error(name.line, f"there is no file '{name.value}' in the source folder{hint}")
    return path in files


def _define(body: Element, definitions: str) -> None:
    """Puts the macro definitions in a hidden formula, before all other formulas."""
    paragraph = Element("p", hidden="")
    SubElement(paragraph, "formula", display="true", line="1").text = definitions
    body.insert(0, paragraph)
