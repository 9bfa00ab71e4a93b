"""What each directive becomes."""

from collections.abc import Callable
from xml.etree.ElementTree import Element

from theorylab.markup.blocks import shapes
from theorylab.markup.myst import boxes, conditions, glossary, glue, pictures, tables, verbatim
from theorylab.markup.myst.directive import Directive
from theorylab.model.problems import suggestion
from theorylab.model.regex import regex

_NAMES: dict[Callable[[Directive], Element], list[str]] = {
    boxes.admonition: [*boxes.ADMONITIONS, "admonition"],
    boxes.statement: [
        *(f"{prefix}{kind}" for kind in boxes.STATEMENTS for prefix in ("", "prf:", "proof:")),
        "exercise",
        "solution",
    ],
    boxes.gate: [f"{x}-{y}" for x in ("exercise", "solution") for y in ("start", "end")],
    boxes.dropdown: ["dropdown", "toggle", "details"],
    boxes.tab_set: ["tab-set", "tabs", "tab-set-code"],
    boxes.tab: ["tab-item", "tab", "tabbed", "group-tab"],
    boxes.aside: ["margin", "sidebar", "aside", "topic"],
    boxes.card: ["card", "grid-item-card"],
    boxes.grid: ["grid", "card-carousel", "panels"],
    boxes.quotation: ["epigraph", "pull-quote", "highlights", "blockquote"],
    boxes.division: ["div", "container", "grid-item", "hlist", "compound", "class", "rst-class"],
    boxes.rubric: ["rubric", "centered"],
    boxes.button: ["button-link", "button-ref", "link-button"],
    boxes.change: ["versionadded", "versionchanged", "deprecated"],
    glossary.glossary: ["glossary"],
    conditions.conditional: ["only", "ifconfig"],
    boxes.contents: ["contents"],
    boxes.bibliography: ["bibliography", "footbibliography"],
    boxes.sections: ["tableofcontents", "toctree", "toc"],
    boxes.embed: ["embed"],
    Directive.labelled: [  # These show nothing.
        *("index", "show-index"),  # The site's search replaces an index.
        *("meta", "highlight", "todolist", "testsetup", "testcleanup"),
    ],
    glue.pasted: ["glue", "glue:", "glue:any", "glue:figure", "glue:math", "glue:md"],
    pictures.image: ["image"],
    pictures.figure: ["figure", "figure-md", "subfigure"],
    pictures.frame: ["iframe", "youtube", "vimeo", "video"],
    tables.table: ["table"],
    tables.list_table: ["list-table"],
    tables.csv_table: ["csv-table"],
    verbatim.cell: ["code-cell"],
    verbatim.code: ["code", "code-block", "sourcecode", "parsed-literal", "literalinclude"],
    verbatim.math: ["math"],
    verbatim.include: ["include"],
    verbatim.raw: ["raw", "raw-cell"],
    verbatim.foreign: ["eval-rst", "mermaid", "graphviz", "tikz", "uml", "plot"],
}
DIRECTIVES = {name: read for read, names in _NAMES.items() for name in names}
OURS_TOO = regex(
    r"(?:prf:)?(?:theorem|lemma|proposition|corollary|definition|example|proof|remark)|exercise"
    r"|solution|figure|contents|note|tip|important|warning|caution|hint|attention|danger|error"
    r"|seealso|todo"
)
"""The names for which `:::{name}` in our own lessons is parsed as our block, not as MyST's."""


def unknown(directive: Directive) -> Element:
    hint = suggestion(directive.name, DIRECTIVES, likeness=0.8)
    directive.warn(f"unknown directive '{directive.name}', shown as plain content{hint}")
    content = directive.all_blocks()
    shown = [shapes.holding("div", content, "block block-note")] if content else []
    return directive.labelled(*shown)
