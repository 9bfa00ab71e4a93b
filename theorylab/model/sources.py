"""A source folder once it is read, and before any lesson is compiled."""

import posixpath
from collections.abc import Mapping
from dataclasses import field
from typing import Any

from theorylab.model.dialects import OWN, Dialect
from theorylab.model.folder import NOTEBOOK, Folder, beside
from theorylab.model.frozen import frozen
from theorylab.model.grading import Grading
from theorylab.model.outline import Outline

FRONT_PAGE = "index"
MARKDOWN_ENDINGS = (".md", ".markdown", ".mdown", ".mkd")
ENDINGS = (*MARKDOWN_ENDINGS, ".qmd", NOTEBOOK)
LANGUAGE = r"[a-z]{2,3}(?:-[A-Za-z0-9]{2,8})*"

Strings = dict[str, str]
"""The interface strings of one language."""


@frozen
class Text:
    """A string and its line in the source."""

    value: str
    line: int


@frozen
class Written:
    """An assignment's question that takes a written answer. Its texts are Markdown."""

    id: str
    points: float
    prompt: str
    solution: str


@frozen
class Prose:
    """A whole Markdown file, or one text cell of a notebook."""

    source: str
    line: int
    is_folded: bool = False
    attachments: dict[str, str] = field(default_factory=dict)
    """The cell's attachments as data: URLs, keyed by name."""
    is_answer: bool = False
    written: Written | None = None
    """The question that `source` is the prompt of."""


@frozen
class CodeCell:
    source: str
    line: int
    language: str
    metadata: Mapping[str, Any] = field(default_factory=dict)
    outputs: str | None = None
    """The outputs stored in the notebook, as JSON."""
    id: str = ""
    grading: Grading | None = None


Piece = Prose | CodeCell


@frozen
class Settings:
    id: str = ""
    title: dict[str, str] = field(default_factory=dict)
    description: dict[str, str] = field(default_factory=dict)
    language: str = "en"
    timezone: str = ""
    macros: dict[str, str] = field(default_factory=dict)
    colors: dict[str, str] = field(default_factory=dict)
    matching_translations: bool = False
    bibliography: list[str] = field(default_factory=list)
    """The paths of BibTeX files."""
    substitutions: dict[str, str] = field(default_factory=dict)
    """The values of MyST's {{ name }} and Quarto's {{< var name >}}."""
    run: bool | None = None
    """False if another tool's settings say that cells are not run at build time."""
    preamble: str = ""
    """TeX definitions that apply to every lesson."""
    other_books: dict[str, str] = field(default_factory=dict)
    """The addresses of the sites that a link like {doc}`name:page` leads to."""
    requirements: tuple[str, ...] = ()
    declared: tuple[str, ...] = ()
    """The requirements in the course's requirements.txt or environment.yml."""
    data: tuple[str, ...] = ()
    """The paths of the files that every lesson's Python may open."""
    pyodide: str = ""
    """The URL or absolute path of a Pyodide distribution."""

    def in_language(self, texts: dict[str, str], language: str) -> str:
        return texts.get(language) or texts.get(self.language) or next(iter(texts.values()), "")


@frozen
class LessonFile:
    path: str
    name: str
    """The file's name without its language and extension, used to find its Python file."""
    slug: str
    """The lesson's name in its page's URL and in readers' stored progress."""
    language: str
    is_draft: bool = False
    is_released: bool | None = None
    """Whether the lesson's release time has passed, or None if it has no release time."""
    number: str = ""
    """The lesson's number in the outline, such as 3, 3.1 or A."""
    sections: tuple[str, ...] = ()
    """The paths of the lessons directly below this one in the outline."""
    dialect: Dialect = OWN
    is_listed: bool = True
    """False for a page that another tool's outline leaves out."""
    is_searched: bool = True
    metadata: tuple[tuple[str, str], ...] = ()
    """The options, such as Quarto's `echo`, that another tool's settings files give this lesson."""

    @property
    def is_imported(self) -> bool:
        return self.dialect.is_imported

    @property
    def stem(self) -> str:
        """The path without its language and extension, which translations share."""
        return beside(self.path, self.name)

    @property
    def python_paths(self) -> list[str]:
        """The paths that the lesson's own Python file may have."""
        return [beside(self.path, f"{x}.py") for x in (self.name, self.name.replace("-", "_"))]

    @property
    def paired_notebook(self) -> str:
        """The path at which Jupytext would keep a copy of the lesson as a notebook."""
        return posixpath.splitext(self.path)[0] + NOTEBOOK

    @property
    def address(self) -> str:
        return f"{self.language}/{self.slug}.html"


@frozen
class Course:
    folder: Folder
    settings: Settings
    files: list[LessonFile]
    drafts: list[LessonFile]
    """The draft lessons that this build leaves out."""
    strings: dict[str, Strings]
    """The interface strings of each language that has a page, with the default language first."""
    templates: dict[str, str]
    stylesheet: str
    """The author's style.css, with the files that it refers to embedded."""
    stylesheet_files: list[str]
    outline: Outline = field(default_factory=Outline)
