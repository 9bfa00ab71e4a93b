"""What the build and the page hand to the code that draws results, and what they get back."""

from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:  # This import would load numpy, which the main process does not need.
    from pycore.lab.results import ItemData

Tone = Literal["blue", "orange", "green", "purple", "red", "grey", "teal", "pink"]


class Label(TypedDict):
    """`html` is trusted, and may hold typeset formulas."""

    html: str
    text: str


class Context(TypedDict):
    """What drawing a result needs to know about the page.

    `id` is unique on the page and prefixes every element id. `live` is true in an experiment's
    form.
    """

    id: str
    labels: dict[str, Label]
    colors: dict[str, Tone]
    strings: dict[str, str]
    live: bool


class ToDraw(TypedDict):
    items: "list[ItemData]"
    context: Context


class Drawn(TypedDict):
    """Results as HTML. `lead` is the first chart, or else the readouts. `rest` is all the rest."""

    lead: str
    rest: str
