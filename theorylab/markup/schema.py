"""The shape of the tree that the parser hands on. Later stages know nothing else of the parser.

The root is a `div`. Every element is plain HTML, or else is in `ELEMENTS`. Any may have a `line`,
its place in the source. An attribute that is only a flag has the value "true".
"""

from xml.etree.ElementTree import Element

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
ANSWER = "answer"
GRADING = "grading"
INCLUDED = "included"
NOTEBOOK_ID = "notebook-id"
UNCOUNTED = "uncounted"
UNSHOWN_TITLE = "unshown-title"
# The id of a work in the list of references is this prefix and its key.
WORK_PREFIX = "ref-"

ELEMENTS: dict[str, dict[str, str]] = {
    # A `block` holds a `block-title`, then its `block-option`s and its body.
    "block": {
        "name": "What the author wrote after the colons",
        "callout": "It was written as a callout, so an unknown name is no mistake",
        ANSWER: "A site without answers leaves it out",
        UNCOUNTED: "It takes no number, so its caption is only the name of its kind",
        UNSHOWN_TITLE: "Of a cell: what another tool calls it, which may say that it is an answer",
        "outputs": "Of a cell: what the notebook stored, as JSON",
        "alts": "Of a cell: the descriptions of its pictures, as JSON",
        GRADING: "Of a cell: a model.grading.Grading, as JSON",
        NOTEBOOK_ID: "Of a cell: its id in the notebook",
        "glued": "Of a pasted output: the name under which a cell glued it",
        "alt": "Of a pasted output: the description of its picture",
    },
    "block-title": {"source": "The title as it was typed"},
    "block-option": {"name": "", "value": "Empty for an option that is only a flag"},
    # A `formula`'s text is the TeX as it was typed.
    "formula": {
        "display": "It has a line of its own",
        "label": "The id that makes it a numbered equation",
        UNCOUNTED: "It takes no number, even if it has a label",
        "tex": "What is to be typeset, if that differs from the text",
    },
    # A `computed`'s text is the Python expression of a {{ … }}.
    "computed": {},
    # A `citation` holds one `work` for each key.
    "citation": {
        "form": "One of the Forms in extensions/citations.py",
        "source": "The citation as it was typed",
        "doubtful": "If its key is unknown, it is a label in MyST, or else text",
    },
    # A `work` holds two `span`s: the words before it, and the words after it.
    "work": {"key": "Its key in the bibliography", "year-only": "The authors are not named"},
    # Only `Context.withhold` sees these two. ANSWER holds blocks that give an answer away,
    # and INCLUDED ends each paragraph that comes from an included file.
    ANSWER: {},
    INCLUDED: {},
}

_WIKI = {"wiki": "It was written in double brackets, so its file is found by name"}
# What the parser notes on plain HTML. None of these attributes reaches a page.
NOTES: dict[str, dict[str, str]] = {
    "a": {
        **_WIKI,
        "bare": "It reads as its target's number alone, as \\ref does",
        "by-label": "Its target is a label in any lesson, as in MyST and Quarto",
        "numbered-as": "The interface string that goes before its target's number",
    },
    "img": {**_WIKI, "source": "The <svg> that it was made from"},
    "audio": _WIKI,
    "video": _WIKI,
    "li": {"task": "checked or unchecked", "marker": "Its marker in a lettered list, as in (a)"},
    "dd": {"marker": "The colon that began it"},
    "pre": {
        "language": "Of the `code` that it holds",
        ANSWER: "As on a block",
        UNSHOWN_TITLE: "As on a block",
    },
    "span": {
        "glued": "The name of the glued value that takes its place",
        "format": "The format of that value",
        "names-next": "Its id reads as the next heading or block does",
    },
}

# The classes of a footnote's mark, of the link back from it, and of the `section` that lists them.
FOOTNOTE_MARK, FOOTNOTE_BACK, FOOTNOTES = "footnote-ref", "footnote-back", "footnotes"


def block_name(block: Element) -> str:
    """A block's name in lower case, without Quarto's or MyST's prefix."""
    return block.get("name", "").lower().removeprefix("callout-").removeprefix("prf:")


def parts_of_questions(tree: Element) -> set[Element]:
    questions = (x for x in tree.iter("block") if block_name(x) == "question")
    return {x for question in questions for x in question.iter()}
