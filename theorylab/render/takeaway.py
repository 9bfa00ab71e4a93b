"""The extra files and settings that a page needs for "Download as a notebook"."""

from typing import TypedDict

from theorylab.model.lesson import Lesson
from theorylab.model.needs import package_of
from theorylab.render.assets import Asset, Library

# The downloaded notebook brings these itself. pycore/jupyter.py stands in for myst_nb.
BROUGHT = {"pycore", "myst_nb"}


class Takeaway(TypedDict):
    """The data for "Download as a notebook".

    `pycore` names the scripts that hold a zip of pycore's source. `packages` has the version of
    each package that the page uses. If the page cannot run the cells, their packages are unknown,
    and `imports` lists their top-level modules instead.
    """

    pycore: list[str]
    packages: dict[str, str]
    imports: list[str]


def takeaway_files(lesson: Lesson, library: Library) -> list[Asset]:
    """pycore's source for the notebook. The page's copy may be bytecode, which is not portable."""
    if lesson.cells and lesson.cells.needs:
        return library.pycore_source(lesson.cells.needs.modules)
    if BROUGHT & _packages(lesson):
        return library.pycore_source(frozenset(lesson.cell_imports))
    return []


def takeaway(lesson: Lesson, library: Library) -> Takeaway:
    needs = lesson.cells.needs if lesson.cells else None
    return Takeaway(
        pycore=[file.name for file in takeaway_files(lesson, library)],
        packages=library.python(needs).versions if needs else {},
        imports=sorted({"numpy" if x == "pycore" else x for x in _packages(lesson)} - BROUGHT),
    )


def _packages(lesson: Lesson) -> set[str]:
    return {package_of(name) for name in lesson.cell_imports}
