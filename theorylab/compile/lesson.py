"""The passes that take one source file to a Lesson, in their order."""

import pickle
from dataclasses import replace
from xml.etree.ElementTree import Element

from theorylab.compile import glossary, homework, structure
from theorylab.compile.anchors import assign_anchors, number_prefix
from theorylab.compile.cells import prepare_cells
from theorylab.compile.converter import Converter
from theorylab.compile.formulas import typeset
from theorylab.compile.header import Header
from theorylab.compile.labels import implied_labels
from theorylab.compile.math_fonts import characters_used, fonts_used
from theorylab.compile.needs import needs_of
from theorylab.compile.reading import read_blocks
from theorylab.compile.source import read_source, tree_of
from theorylab.compile.state import LessonState, PrintedAnswer, Tools
from theorylab.compile.values import compute
from theorylab.compile.withholding import withhold
from theorylab.load.front_matter import FrontMatter
from theorylab.load.program import Import, ProgramFinder
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Lesson, Packed
from theorylab.model.nodes import Fragment, Json, Phrase, Templated
from theorylab.model.problems import SourceError
from theorylab.model.search import search_page
from theorylab.model.sources import LessonFile
from theorylab.toolchain.cache import digest


@frozen
class AppendixNode(Templated):
    template = "appendix"
    answers: list[PrintedAnswer]
    program: Json | None


def compile_lesson(tools: Tools, file: LessonFile, source: str) -> Lesson:
    """The lesson, with every problem that was met on the way."""
    report = tools.course.folder.report(file.path, []).lenient(file.is_imported)
    state = LessonState(tools, file, report)
    matter, pieces = read_source(state, source)
    state.sitting = tools.answers.sitting(homework=matter.homework, answers=matter.answers)
    imports = _find_program(state, matter)
    body = tree_of(state, matter, pieces)
    header = Header(state, matter, body)
    structure.place_contents(body, matter.toc)
    read_blocks(state, body)
    homework.read_copies(state)
    # The body goes first, since the macros that it defines hold for the rest.
    compute(state, [body, *header.elements()], imports)
    header.labels |= {x: state.inline(y) for x, y in implied_labels(state, matter.labels).items()}
    outline = structure.outline(state, body)
    cells = prepare_cells(state, body, matter)
    state.number_prefix = number_prefix(matter.number or file.number)
    # A reader can make a cell return any kind of result.
    state.may_plot = needs_of(state, imports).may_plot or cells is not None
    assign_anchors(state, body, header.title)
    homework.finish_captions(state)
    macros = tools.course.settings.macros | matter.macros
    typeset(state, [body, *header.elements(), *state.copies], macros)
    if state.sitting.withholds:
        withhold(state, body, imports)
    lesson = _converted(state, matter, header, body, outline)
    state.blocks.clear()  # They refer back to it, which would keep the tree and all outputs alive.
    entry = (file, lesson.number, lesson.title, lesson.summary, lesson.questions, lesson.exercises)
    lesson = replace(lesson, cells=cells, entry_digest=digest(pickle.dumps(entry)))
    return replace(lesson, digest=digest(pickle.dumps(lesson)))


def _find_program(state: LessonState, matter: FrontMatter) -> list[Import]:
    """Returns what the program imports from outside the source folder."""
    finder = ProgramFinder(state.tools.course.folder)
    try:
        # Beside another tool's lesson, a .py file of its name is a copy of it or a cell's helper.
        if matter.python or not state.file.is_imported:
            state.program = finder.program(state.file, matter, state.report)
    except SourceError as error:
        state.report.problems.extend(error.problems)
    state.consulted = {path: text and digest(text) for path, text in finder.consulted.items()}
    state.data, state.requirements = tuple(finder.data.values()), matter.requirements
    return finder.outside_imports


def _converted(
    state: LessonState,
    matter: FrontMatter,
    header: Header,
    body: Element,
    outline: list[tuple[int, str]],
) -> Lesson:
    convert = Converter(state)
    state.headings = structure.headings(convert, body)
    state.labels = {name: convert.phrase(element) for name, element in header.labels.items()}
    title, summary = convert.phrase(header.title), convert.phrase(header.summary)
    byline = " · ".join(filter(None, [*matter.author, matter.date]))
    is_live = any(block.is_live for block in state.blocks.values())
    # Converting the body takes it apart, so all that reads it whole comes first.
    passages = structure.passages(convert, body)
    introduced = structure.introduced(state, convert, body)
    searchable = search_page(state.file.address, title.text, summary.text, passages, introduced)
    is_glossary = (
        state.file.name.lower() == "glossary" if matter.glossary is None else matter.glossary
    )
    terms = glossary.terms(state, convert, body, whole=is_glossary)
    characters = _characters(state, [body, *header.elements(), *state.copies], is_live)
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
        exercises=[] if state.sitting.withholds else state.exercises,
        exercise_points=state.exercise_points,
        sitting=state.sitting,
        marking=state.marking,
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
        data=state.data,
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
    content = Fragment([*content, homework.hand_in(state)])
    if not state.answer_key and not is_live:
        return content
    program = Json(state.program) if is_live else None
    return Fragment([content, AppendixNode(state.answer_key, program)])


def _characters(state: LessonState, roots: list[Element], is_live: bool) -> set[str]:
    """All that the page can show, so that its font can be cut down to them."""
    texts = [text for root in roots for text in root.itertext()]
    for tag, attribute in (("img", "alt"), ("iframe", "title"), ("li", "marker")):
        texts += [x.get(attribute, "") for root in roots for x in root.iter(tag)]
    texts += [formula.text for formula in state.typeset.values()]
    texts += [str(block.computed) for block in state.blocks.values()]
    texts += state.program["files"].values() if state.program and is_live else ()
    return set("".join(texts))


def _math_fonts(state: LessonState, roots: list[Element]) -> list[str]:
    return fonts_used(
        "".join(state.typeset[x].html for root in roots for x in root.iter("formula"))
    )
