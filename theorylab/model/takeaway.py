"""What a page needs to make a notebook that runs elsewhere."""

from typing import TypedDict


class Takeaway(TypedDict):
    """The data for "Download as a notebook".

    `pycore` names the scripts that hold a zip of pycore's source. `packages` has the version of
    each package that the page uses. If the page cannot run the cells, their packages are unknown,
    and `imports` lists their top-level modules instead.
    """

    pycore: list[str]
    packages: dict[str, str]
    imports: list[str]
