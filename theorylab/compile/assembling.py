"""The last pass: builds a Lesson from the finished tree and the state of the other passes."""

from dataclasses import replace
from xml.etree.ElementTree import Element

from theorylab.compile import homework
from theorylab.compile.block import Blocks
from theorylab.compile.converter import Converter
from theorylab.compile.pictures import pictures_of, with_cover
from theorylab.compile.state import LessonState, PrintedAnswer
from theorylab.compile.stretches import in_stretches
from theorylab.compile.text import glossary, structure
from theorylab.compile.text.header import Header
from theorylab.compile.text.math_fonts import characters_used, fonts_used
from theorylab.compile.text.passages import passages
from theorylab.compile.text.spoilers import BACK_LINKS, conceal_notes
from theorylab.model.frozen import frozen
from theorylab.model.lesson import Lesson, Packed
from theorylab.model.nodes import Fragment, Json, Phrase, Templated
from theorylab.model.search import search_page
from theorylab.model.sources import Course
from theorylab.toolchain.cache import digest


@frozen
class AppendixNode(Templated):
    template = "appendix"
    answers: list[PrintedAnswer]
    program: Json | None


def assembled(
    state: LessonState,
    blocks: Blocks,
    header: Header,
    body: Element,
    outline: list[tuple[int, str]],
) -> Lesson:
    matter, convert = state.matter, Converter(state, blocks)
    state.headings = structure.headings(convert, body)
    state.labels = {name: convert.phrase(element) for name, element in header.labels.items()}
    title, summary = convert.phrase(header.title), convert.phrase(header.summary)
    byline = " · ".join(filter(None, [*matter.author, matter.date]))
    is_live = any(block.is_live for block in blocks.values())
    # Converting the body modifies its tree, so everything that reads the whole tree comes first.
    texts = passages(blocks, convert, body)
    introduced = structure.introduced(blocks, convert, body)
    searchable = search_page(state.file.address, title.text, summary.text, texts, introduced)
    is_glossary = (
        state.file.name.lower() == "glossary" if matter.glossary is None else matter.glossary
    )
    terms = glossary.terms(state, convert, body, whole=is_glossary)
    characters = _characters(state, blocks, [body, *header.elements(), *blocks.copies])
    formulas = "".join(formula.html for formula in state.typeset.values())
    quoted = [header.title, header.summary, *state.named.values()]
    quoted_formulas = [y for x in quoted if not isinstance(x, str) for y in x.iter("formula")]
    lesson = replace(
        state.lesson,
        title=title,
        title_id=header.title.attrib["id"],
        subtitle=convert.phrase(header.subtitle),
        summary=summary,
        order=matter.order,
        byline=byline,
        listed=matter.unit and state.file.is_listed,
        prerequisites=[convert.inside(element) for element in header.prerequisites],
        sections=structure.section_bar(state.headings),
        anchors={
            name: Phrase.plain(x) if isinstance(x, str) else convert.phrase(x)
            for name, x in state.named.items()
        },
        title_fonts=fonts_used("".join(state.typeset[x].html for x in quoted_formulas)),
        math_fonts=fonts_used(formulas),
        math_characters=characters_used(formulas),
    )
    in_key = conceal_notes(blocks, body)
    content, cover = with_cover(state, _body(state, convert, body, header, in_key, is_live))
    lesson = replace(
        lesson,
        body=Packed.of(content),
        cover=Packed.of(cover),
        marking=state.marking,
        outline=outline,
        searchable=searchable,
        introduced=Packed.of(introduced),
        terms=terms,
        unlocated=_unlocated(state),
        characters="".join(sorted(characters.union(byline, matter.number, state.file.number))),
        has_experiment=is_live,
        has_inputs=state.has_inputs,
        needs=state.needs,
        may_plot=state.may_plot,
        data=tuple(state.data.values()),
        listing=listing_of(state.tools.course) if state.lists_folder else "",
        consulted=state.consulted | state.texts_read,
        is_provisional=state.is_provisional,
        text_digest=digest(searchable),
    )
    is_shown = lesson.is_unit and not state.is_only_verified
    return replace(lesson, pictures=pictures_of(state, content)) if is_shown else lesson


def listing_of(course: Course) -> str:
    """A hash of which files there are, and which of them are published as lessons."""
    return digest(course.folder.listing, *(file.path for file in course.files))


def _unlocated(state: LessonState) -> frozenset[str]:
    prefix = state.number_prefix
    numbered = {name: x for name, x in state.named.items() if isinstance(x, str)}
    return frozenset(name for name, x in numbered.items() if not prefix or prefix not in x)


def _body(
    state: LessonState,
    convert: Converter,
    body: Element,
    header: Header,
    notes_in_key: list[Element],
    is_live: bool,
) -> Fragment:
    for back in body.iterfind(BACK_LINKS):
        back.set("aria-label", state.strings["footnote_back"])
        if back.attrib["href"][1:] not in state.named:
            # This footnote is cited in the title, which is rendered separately from the body.
            back.set("href", f"#{header.title.attrib['id']}")
    notes = [PrintedAnswer(x.attrib["value"], convert.copy.inside(x)) for x in notes_in_key]
    content = homework.with_hand_in(state, in_stretches(convert.inside(body)))
    state.answer_key += notes
    if not state.answer_key and not is_live:
        return content
    program = Json(state.page_program) if is_live else None
    return Fragment([*content, AppendixNode(state.answer_key, program)])


def _characters(state: LessonState, blocks: Blocks, roots: list[Element]) -> set[str]:
    """Every character that the page can show, so that its font can be subset."""
    texts = [text for root in roots for text in root.itertext()]
    for tag, attribute in (("img", "alt"), ("iframe", "title"), ("li", "marker")):
        texts += [x.get(attribute, "") for root in roots for x in root.iter(tag)]
    texts += [formula.text for formula in state.typeset.values()]
    texts += [str(block.computed) for block in blocks.values()]
    texts += state.page_program["files"].values() if state.page_program else ()
    return set("".join(texts))
