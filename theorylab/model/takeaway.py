"""What a page needs to make a notebook that runs elsewhere."""

from typing import TypedDict


class Takeaway(TypedDict):
    """`pycore` names the scripts of a payload: a zip of its source.

    `packages` has the page's version of each. Where the page cannot run the cells, their packages
    are unknown, and `imports` has their top-level modules.
    """

    pycore: list[str]
    packages: dict[str, str]
    imports: list[str]
