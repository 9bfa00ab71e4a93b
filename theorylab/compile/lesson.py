"""The passes that take one source file to a Lesson, in their order."""

import pickle
from dataclasses import replace
from datetime import time
from xml.etree.ElementTree import Element

from theorylab.compile import homework
from theorylab.compile.block import Blocks
from theorylab.compile.cells.glue import paste
from theorylab.compile.cells.preparing import prepare_cells
from theorylab.compile.cells.takeaway import outside_imports
from theorylab.compile.converter import Converter
from theorylab.compile.python import secrets
from theorylab.compile.python.korean import is_korean
from theorylab.compile.python.needs import needs_of
from theorylab.compile.python.values import compute
from theorylab.compile.source import read_source, sitting_of, tree_of
from theorylab.compile.state import LessonState, PrintedAnswer, Tools
from theorylab.compile.text import glossary, structure
from theorylab.compile.text.anchors import assign_anchors, number_prefix
from theorylab.compile.text.blocks import read_blocks
from theorylab.compile.text.formulas import typeset
from theorylab.compile.text.header import Header
from theorylab.compile.text.labels import implied_labels
from theorylab.compile.text.math_fonts import characters_used, fonts_used
from theorylab.load.data import listed_files
from theorylab.load.dates import moment
from theorylab.load.front_matter import FrontMatter
from theorylab.load.program import Import, ProgramFinder
from theorylab.model.frozen import frozen
from theorylab.model.homework import Sitting
from theorylab.model.lesson import Lesson, Packed
from theorylab.model.nodes import Fragment, Json, Phrase, Templated
from theorylab.model.problems import SourceError, has_errors
from theorylab.model.search import search_page
from theorylab.model.sources import LessonFile, Piece
from theorylab.toolchain.cache import digest


@frozen
class AppendixNode(Templated):
    template = "appendix"
    answers: list[PrintedAnswer]
    program: Json | None


def compile_lesson(tools: Tools, file: LessonFile, source: str) -> Lesson:
    """The lesson, with every problem that was met on the way."""
    state = _started(tools, file)
    matter, pieces = read_source(state, source)
    state.sitting = sitting_of(tools, matter)
    if not state.sitting.withholds:
        lesson = _compiled(state, matter, pieces)
        if state.has_hidden_checks and not state.is_for_marking:
            lesson = _also_made_from(lesson, _verified(state, matter, pieces)[1])
        return _sealed(lesson)
    # With its answers it is only verified. What is published starts again from a tree without them.
    whole, verified = _verified(state, matter, pieces)
    state.whole = whole
    if has_errors(verified.problems):
        return Lesson(file, problems=state.report.problems)
    lesson = _compiled(state, matter, pieces)
    return _sealed(
        replace(
            _also_made_from(lesson, verified),
            secrets=list(secrets.of_lesson(state)),
            withheld_ids=frozenset(whole.named.keys() - state.named.keys()),
            outline=verified.outline,
            question_prints=verified.question_prints,
        )
    )


def _verified(
    state: LessonState, matter: FrontMatter, pieces: list[Piece]
) -> tuple[LessonState, Lesson]:
    """The lesson as the grader will have it. Its problems are those of `state` too."""
    whole = _started(state.tools, state.file)
    whole.sitting, whole.is_only_verified = Sitting(is_homework=True), True
    verified = _compiled(whole, matter, pieces)
    state.report.problems.extend(verified.problems)
    return whole, verified


def _also_made_from(lesson: Lesson, verified: Lesson) -> Lesson:
    if lesson.cells and verified.cells and verified.cells.is_provisional:
        lesson = replace(lesson, cells=replace(lesson.cells, is_provisional=True))
    return replace(
        lesson,
        data=(*lesson.data, *verified.data),
        listing=lesson.listing or verified.listing,
        consulted=verified.consulted | lesson.consulted,
    )


def _started(tools: Tools, file: LessonFile) -> LessonState:
    report = tools.course.folder.report(file.path, []).lenient(file.is_imported)
    return LessonState(tools, file, report)


def _sealed(lesson: Lesson) -> Lesson:
    entry = lesson.file, lesson.number, lesson.title, lesson.summary
    lesson = replace(
        lesson, entry_digest=digest(pickle.dumps((*entry, lesson.questions, lesson.exercises)))
    )
    return replace(lesson, digest=digest(pickle.dumps(replace(lesson, question_prints=[]))))


def _compiled(state: LessonState, matter: FrontMatter, pieces: list[Piece]) -> Lesson:
    tools, file = state.tools, state.file
    state.due = moment(matter.due, tools.course.settings.timezone, time.max, state.report)
    imports = _find_program(state, matter)
    body = tree_of(state, matter, pieces)
    state.has_korean_text = is_korean(body.itertext())
    if state.whole:
        secrets.find_files(state, state.whole, body)
    header = Header(state, matter, body)
    structure.place_contents(body, matter.toc)
    blocks = Blocks()
    read_blocks(state, blocks, body)
    homework.read_copies(state, blocks)
    # The body goes first, since the macros that it defines hold for the rest.
    compute(state, blocks, [body, *header.elements()], imports)
    header.labels |= {
        x: state.inline(y) for x, y in implied_labels(state, blocks, matter.labels).items()
    }
    outline = structure.outline(blocks, body)
    cells = prepare_cells(state, blocks, body, matter)
    macros = tools.course.settings.macros | matter.macros
    paste(state, blocks, [body, *header.elements(), *blocks.copies], macros)
    state.number_prefix = number_prefix(matter.number or file.number)
    # A reader can make a cell return any kind of result.
    state.may_plot = cells is not None or _may_plot(state, blocks, imports)
    assign_anchors(state, blocks, body, header.title)
    homework.finish_captions(blocks)
    typeset(state, [body, *header.elements(), *blocks.copies], macros)
    lesson = _converted(state, blocks, matter, header, body, outline)
    blocks.clear()  # They refer to each other, which would keep the tree and all outputs alive.
    cell_imports = outside_imports(state) if cells and not cells.needs else ()
    return replace(lesson, cells=cells, cell_imports=cell_imports)


def _may_plot(state: LessonState, blocks: Blocks, imports: list[Import]) -> bool:
    if state.sitting.withholds:  # What a key imports must not show in what the page loads.
        return any("items" in (block.computed or ()) for block in blocks.values())
    return needs_of(state, imports).may_plot


def _find_program(state: LessonState, matter: FrontMatter) -> list[Import]:
    """Returns what the program imports from outside the source folder."""
    finder = ProgramFinder(state.tools.course.folder)
    try:
        # Beside another tool's lesson, a .py file of its name is a copy of it or a cell's helper.
        if matter.python or state.file.dialect.has_python_file:
            state.program = finder.program(state.file, matter, state.report)
    except SourceError as error:
        state.report.problems.extend(error.problems)
    state.consulted = {path: text and digest(text) for path, text in finder.consulted.items()}
    state.requirements = matter.requirements
    state.listed = dict.fromkeys(state.tools.course.settings.data, 1)
    state.listed |= listed_files(matter.data, state.file.path, finder.folder, state.report)
    state.lists_folder = bool(matter.data)
    return finder.outside_imports


def _converted(
    state: LessonState,
    blocks: Blocks,
    matter: FrontMatter,
    header: Header,
    body: Element,
    outline: list[tuple[int, str]],
) -> Lesson:
    convert = Converter(state, blocks)
    state.headings = structure.headings(convert, body)
    state.labels = {name: convert.phrase(element) for name, element in header.labels.items()}
    title, summary = convert.phrase(header.title), convert.phrase(header.summary)
    byline = " · ".join(filter(None, [*matter.author, matter.date]))
    is_live = any(block.is_live for block in blocks.values())
    # Converting the body takes it apart, so all that reads it whole comes first.
    passages = structure.passages(convert, body)
    introduced = structure.introduced(blocks, convert, body)
    searchable = search_page(state.file.address, title.text, summary.text, passages, introduced)
    is_glossary = (
        state.file.name.lower() == "glossary" if matter.glossary is None else matter.glossary
    )
    terms = glossary.terms(state, convert, body, whole=is_glossary)
    characters = _characters(state, blocks, [body, *header.elements(), *blocks.copies])
    formulas = "".join(formula.html for formula in state.typeset.values())
    quoted = [header.title, header.summary, *state.named.values()]
    return Lesson(
        file=state.file,
        title=title,
        title_id=header.title.attrib["id"],
        subtitle=convert.phrase(header.subtitle),
        summary=summary,
        number=matter.number or state.file.number,
        order=matter.order,
        byline=byline,
        listed=matter.unit and state.file.is_listed,
        prerequisites=[convert.inside(element) for element in header.prerequisites],
        sections=structure.section_bar(state.headings),
        anchors={
            name: Phrase.plain(x) if isinstance(x, str) else convert.phrase(x)
            for name, x in state.named.items()
        },
        title_fonts=_math_fonts(state, [x for x in quoted if not isinstance(x, str)]),
        math_fonts=fonts_used(formulas),
        math_characters=characters_used(formulas),
        body=Packed.of(_body(state, convert, body, header, is_live)),
        references=state.references,
        asked=state.asked,
        coded=state.coded,
        question_prints=state.question_prints,
        cell_prints=state.cell_prints,
        due=state.due,
        sitting=state.sitting,
        marking=state.marking,
        macros=state.tools.course.settings.macros | matter.macros,
        has_hand_in=homework.has_hand_in(state),
        outline=outline,
        searchable=searchable,
        introduced=introduced,
        terms=terms,
        unlocated=_unlocated(state),
        characters="".join(sorted(characters.union(byline, matter.number, state.file.number))),
        has_experiment=is_live,
        has_inputs=state.has_inputs,
        needs=state.needs,
        files=state.files,
        may_plot=state.may_plot,
        published=state.published,
        prospects=state.prospects,
        data=tuple(state.data.values()),
        listing=state.tools.course.folder.listing if state.lists_folder else "",
        labels=state.label_lines,
        included=state.included,
        consulted=state.consulted | state.texts_read,
        problems=state.report.problems,
        text_digest=digest(searchable),
    )


def _unlocated(state: LessonState) -> frozenset[str]:
    prefix = state.number_prefix
    numbered = {name: x for name, x in state.named.items() if isinstance(x, str)}
    return frozenset(name for name, x in numbered.items() if not prefix or prefix not in x)


def _body(
    state: LessonState, convert: Converter, body: Element, header: Header, is_live: bool
) -> Fragment:
    for back in body.iterfind(".//a[@class='footnote-back']"):
        back.set("aria-label", state.strings["footnote_back"])
        if back.attrib["href"][1:] not in state.named:
            # The note belongs to the title, which is written apart from the body.
            back.set("href", f"#{header.title.attrib['id']}")
    content = convert.inside(body)
    content = Fragment([homework.working(state), *content, homework.hand_in(state)])
    if not state.answer_key and not is_live:
        return content
    program = Json(state.page_program) if is_live else None
    return Fragment([content, AppendixNode(state.answer_key, program)])


def _characters(state: LessonState, blocks: Blocks, roots: list[Element]) -> set[str]:
    """All that the page can show, so that its font can be cut down to them."""
    texts = [text for root in roots for text in root.itertext()]
    for tag, attribute in (("img", "alt"), ("iframe", "title"), ("li", "marker")):
        texts += [x.get(attribute, "") for root in roots for x in root.iter(tag)]
    texts += [formula.text for formula in state.typeset.values()]
    texts += [str(block.computed) for block in blocks.values()]
    texts += state.page_program["files"].values() if state.page_program else ()
    return set("".join(texts))


def _math_fonts(state: LessonState, roots: list[Element]) -> list[str]:
    return fonts_used(
        "".join(state.typeset[x].html for root in roots for x in root.iter("formula"))
    )
