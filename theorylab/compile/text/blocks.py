"""Creates a Block for each block element in a tree, and checks its options and its position."""

from xml.etree.ElementTree import Element

from theorylab.compile.block import Block, Blocks
from theorylab.compile.blocks import BY_NAME
from theorylab.compile.blocks.prose import OTHER_ASIDES, Prose
from theorylab.compile.state import LessonState
from theorylab.load.front_matter import OFF
from theorylab.markup.schema import block_name
from theorylab.model.lines import in_words, line_of
from theorylab.model.problems import suggestion

UNKNOWN = "unknown"
FLAGS = {"folded", "hidden", "multiple", "open", "partial", "selected", "unnumbered", "visible"}


def read_blocks(
    state: LessonState, blocks: Blocks, element: Element, parent: Block | None = None
) -> None:
    """Create and check a Block for every block under `element`, in document order."""
    for child in element:
        inner = parent
        if child.tag == "block":
            inner = blocks[child] = _block(state, blocks, child, parent)
            _check_options(inner)
            _check_place(inner, element)
        if len(child):
            read_blocks(state, blocks, child, inner)


def _block(state: LessonState, blocks: Blocks, element: Element, parent: Block | None) -> Block:
    options = {x.attrib["name"]: x.attrib["value"] for x in element if x.tag == "block-option"}
    element[:] = [x for x in element if x.tag != "block-option"]
    name = block_name(element)
    is_prose = issubclass(BY_NAME.get(name, Block), Prose)
    if name in OTHER_ASIDES or (element.get("callout") and not is_prose):
        # Obsidian shows a callout of any kind, under the kind's name.
        words = state.strings.get(f"aside_{name}") if state.file.is_imported else None
        options.setdefault("title", words or name.capitalize())
        name = OTHER_ASIDES.get(name, "note")
    if name not in BY_NAME:
        state.report.error(line_of(element), f"unknown block '{name}'{suggestion(name, BY_NAME)}")
        return Block(state, blocks, element, UNKNOWN, {"id": options.get("id", "")}, parent)
    return BY_NAME[name](state, blocks, element, name, options, parent)


def _check_options(block: Block) -> None:
    if (known := block.known_options) is not None:
        for option in sorted(block.options.keys() - set(known)):
            hint = suggestion(option, known)
            block.error(f"the {block.name} block has no option '{option}'{hint}")
        for option in (x for x in known if x in FLAGS):
            if block.options.get(option, "").lower() in OFF:
                block.error(f"'{option}' is on whatever its value is; to turn it off, leave it out")
        for option in (x for x in known if f" {x}=" in f" {block.title.text}"):
            block.error(f"{option}= is part of the title here; put it inside the braces")


def _check_place(block: Block, container: Element) -> None:
    outer, wanted = block.parent, block.belongs_in
    if wanted and not (outer and outer.name in (wanted, UNKNOWN) and outer.element is container):
        block.error(f"a {block.name} block belongs directly inside '::: {wanted}'")
    for form in block.ancestors() if block.is_form else ():
        if form.is_form:
            cause = f"this is inside the {form.name} of {in_words(form.line)}"
            block.error(f"{cause}; end that block with ':::' first")
