"""What each dialect of Markdown can do. A lesson gets one when it is loaded.

Other code asks a dialect for a capability, and never for its name.
"""

from dataclasses import replace
from typing import Literal

from theorylab.model.frozen import frozen


@frozen
class Dialect:
    """The defaults describe theorylab's own Markdown."""

    is_imported: bool = False
    """True if the text was written for another tool. Its errors are then only warnings.

    That tool accepted them. Headings, links and pasted images also follow that tool's conventions.
    """
    has_python_file: bool = True
    """`NAME.py` beside the lesson is its Python, even if the front matter does not name it."""
    has_attribute_lists: bool = False
    """Pandoc's `{.class key=value}` may follow a link, an image or a span."""
    hides_content: bool = False
    """Classes, conditions and `<script>` tags keep content off the page."""
    has_percent_comments: bool = True
    """Obsidian's `%% comment %%`."""
    extensions: tuple[str, ...] = ()
    """The names of the parser extensions that are always enabled."""
    borrows_syntax: bool = True
    """Whether to enable any other extension whose syntax is found in the text."""
    has_all_of_myst: bool = False
    """Enables the MyST syntax that conflicts with other dialects: `%`, `+++` and `{{ name }}`."""
    has_all_of_quarto: bool = False
    """Enables divs, shortcodes, cross-references and Pandoc's tables, besides `{python}` fences."""
    numbers_unlabelled: bool = True
    """Whether a table or a cell's output gets a number if it has a caption but no label."""
    always_cites: bool = False
    """`@key` is a citation even without a bibliography, and never somebody's handle."""
    finds_bibliography: bool = False
    """Every `.bib` file of the course is used, unless the settings name some."""
    includes_beside_lesson: bool = False
    """Paths in a nested include are relative to the lesson, not to the including file."""
    raw_cells: Literal["code", "text"] = "code"
    """What a notebook's raw cell is shown as."""
    unique_labels: Literal["none", "prefixed", "all"] = "none"
    """Which labels must be unique in a course. A prefixed label is one like `fig-loss`."""


OWN = Dialect()
JUPYTER = Dialect(
    is_imported=True,
    has_python_file=False,
    has_attribute_lists=True,
    hides_content=True,
    has_percent_comments=False,
    extensions=("imported",),
)
_BOOK = replace(JUPYTER, borrows_syntax=False, finds_bibliography=True)
MYST = replace(
    _BOOK,
    extensions=("myst", "citations", "captions", "imported"),
    has_all_of_myst=True,
    unique_labels="all",
)
QUARTO = replace(
    _BOOK,
    extensions=("quarto", "citations", "captions", "imported"),
    has_all_of_quarto=True,
    numbers_unlabelled=False,
    always_cites=True,
    includes_beside_lesson=True,
    raw_cells="text",
    unique_labels="prefixed",
)
