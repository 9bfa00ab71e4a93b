"""Translates the cell options of MyST, Quarto and notebook metadata into theorylab's."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from string import ascii_lowercase
from typing import Any
from xml.etree.ElementTree import Element

import yaml

from theorylab.markup.blocks import shapes
from theorylab.markup.inline.tokens import code_block
from theorylab.markup.parser import Parser
from theorylab.markup.schema import GRADING, NOTEBOOK_ID, UNSHOWN_TITLE
from theorylab.model.answer_marks import MENTION, SUMMARIES, marks_an_answer, names_an_answer
from theorylab.model.frozen import frozen
from theorylab.model.problems import Report, suggestion
from theorylab.model.regex import regex
from theorylab.model.sources import CodeCell, Text

PYTHON = regex(r"(?:i?python[\d.]*|py3?|pyodide(?:-python)?|)", re.IGNORECASE)
FLAGS = {
    *(f"{way}-{what}" for way in ("hide", "remove") for what in ("input", "output", "cell")),
    "remove-stdout",
    "remove-stderr",
    "raises-exception",
    "skip-execution",
}
LIVE = "live"
"""The attribute on a Quarto Live exercise's part. It holds the role, then the exercises' names."""
OFF = "false|f|no"
# An option of Quarto's, MyST's or Jupyter's, a pattern for its value, and the flag that this means.
SWITCHES = [
    (("echo",), OFF, "remove-input"),
    (("output",), OFF, "remove-output"),
    (("results",), "hide", "remove-output"),
    (("include",), OFF, "remove-cell"),
    (("warning",), OFF, "remove-stderr"),
    (("eval",), OFF, "skip-execution"),
    (("error",), "true", "raises-exception"),
    (("code-fold",), "true", "hide-input"),
    (("classes",), r"(?:.* )?\.?hidden(?: .*)?", "remove-cell"),
    (("remove_code_source",), "true", "remove-input"),
    (("remove_code_outputs",), "true", "remove-output"),
    (("output_stdout",), "remove.*", "remove-stdout"),
    (("output_stderr",), "remove.*", "remove-stderr"),
    (("transient", "remove_source"), "true", "remove-input"),
    (("jupyter", "source_hidden"), "true", "hide-input"),
    (("jupyter", "outputs_hidden"), "true", "hide-output"),
    (("hide_input",), "true", "hide-input"),
    (("cellView",), "form", "hide-input"),
]
# Quarto hides code by default in these formats.
_SLIDES = ("revealjs", "beamer", "pptx", "dashboard")
_OPTION_LINES = regex(
    r"(?P<magic>%%\w.*\n)?\n*+(?P<lines>(?:(?:#|//|%%|--) ?\|(?=[ \n]|[\w-]+:|hide\b).*\n?)++)\n*+"
)
_STRAY_OPTION = regex(
    r"(?m)^(?:# ?\| ?|:)(?:tags: .*|(?:echo|include|output): false|solution: true)"
)
_OPTION_MARK = regex(r"^(?:#|//|%%|--) ?\| ?", re.MULTILINE)
_NBDEV_HIDES = regex(r"^ *hide *$", re.MULTILINE)
_FORM_TITLE = regex(r"\s*+# ?@title ([^{\n]*)(?P<folds>.*display-mode['\"]?: *['\"]form)?")
_FIRST_COMMENT = regex(r"\s*+#++(.{1,60}+)\n(?:\s*+#.*+\n)*+\s*+[^#]")
_BLANK_TO_FILL = regex(r"(?m)raise NotImplementedError|_{4}|(?:=|^) *\.\.\. *(?:#.*)?$")
_ALTS = (("fig-alt",), ("fig.alt",), ("image", "alt"), ("alt",))
_DIAGRAMS = ("mermaid", "dot", "tikz")


@frozen
class Options:
    """A cell's or directive's options, as parsed from YAML or JSON. A value may have any type."""

    values: Mapping[str, Any]

    @classmethod
    def from_yaml(cls, text: Text, report: Report) -> "Options":
        try:
            values = yaml.load(text.value, yaml.BaseLoader) or {}
        except (yaml.YAMLError, ValueError, OverflowError, RecursionError):
            values = None
        if isinstance(values, dict):
            return cls(values)
        report.warn(text.line, "these options are not valid YAML, so each line is read by itself")
        pairs = re.findall(r"(?m)^([\w.-]+): *(.*)$", text.value)
        return cls({key: value.strip("\"' ") for key, value in pairs})

    def _at(self, path: Iterable[str]) -> Any:
        value: Any = self.values
        for key in path:
            value = value.get(key) if isinstance(value, Mapping) else None
        return value

    def text(self, *path: str) -> str:
        value = self._at(path)
        if isinstance(value, list):
            return " ".join(x for x in value if isinstance(x, str))
        return str(value).strip() if isinstance(value, str | int | float) else ""

    def first(self, *keys: str) -> str:
        """The text of the first of these options that has any."""
        return next(filter(None, map(self.text, keys)), "")

    def texts(self, *path: str) -> list[str]:
        value = self._at(path)
        texts = value if isinstance(value, list) else [value]
        return [" ".join(x.split()) for x in texts if isinstance(x, str)]

    def words(self, *path: str) -> list[str]:
        return re.findall(r"[\w:-]+", self.text(*path))

    def is_on(self, key: str) -> bool:
        return self.text(key).lower() == "true"

    @property
    def tags(self) -> set[str]:
        return {x.replace("_", "-") for x in (*self.words("tags"), *self.words("tag"))}

    @property
    def label(self) -> str:
        return self.first("label", "name")

    @property
    def is_answer(self) -> bool:
        """Whether a tag, a class or a Quarto Live option marks the content as an answer."""
        names = [x for key in ("tags", "class", "classes") for x in self.words(key)]
        return self.is_on("check") or marks_an_answer([*names, *filter(self.is_on, self.values)])


def cell_element(cell: CodeCell, given: Options, parser: Parser, line: int) -> Element:
    """The cell that starts on `line`, in a figure or a table if the options give it a caption."""
    report = parser.report
    cell, written = _split_options(cell, report)
    values = {**_inherited(parser.context.metadata), **given.values, **written.values}
    for section in ("render", "mystnb"):
        values |= values[section] if isinstance(values.get(section), dict) else {}
    values["tags"] = sorted(given.tags | written.tags)
    if cell.language in _DIAGRAMS:
        report.warn(line, f"a {cell.language} diagram is not drawn, so its source is shown")
        values |= {"eval": "false", "echo": "true"}
    options = Options(values)
    _warn_of_slips(cell, options, line, report)
    flags = FLAGS & options.tags
    flags |= {flag for path, on, flag in SWITCHES if re.fullmatch(on, options.text(*path).lower())}
    if (form := _FORM_TITLE.match(cell.source)) and form["folds"]:
        flags.add("hide-input")
    is_folded = bool(flags & {"hide-input", "hide-cell"})
    language = "python" if PYTHON.fullmatch(cell.language) else cell.language.lower()
    code = code_block(cell.source, cell.line, language)
    shown = ""
    if language == "python" or cell.outputs:
        shown = _title(cell, options) if is_folded else ""
        element = shapes.block("cell", line, title=shown)
        for flag in sorted(flags | {"skip-execution"} if language != "python" else flags):
            shapes.add_option(element, flag)
        element.append(code)
        if cell.outputs is not None:
            element.set("outputs", cell.outputs)
        if cell.id:
            element.set(NOTEBOOK_ID, cell.id)
        if language == "python" and (exercises := options.words("exercise")):
            roles = (x for x in ("check", "solution", "setup", "hint") if options.is_on(x))
            element.set(LIVE, " ".join([next(roles, "exercise"), *exercises]))
        if cell.grading:
            element.set(GRADING, json.dumps(cell.grading))
        if alts := next(filter(None, (options.texts(*path) for path in _ALTS)), None):
            element.set("alts", json.dumps(alts))
    else:
        if "skip-execution" not in flags:
            report.warn(line, f"only Python is run, so a {{{language}}} cell has no output")
        element = shapes.in_place(*([] if flags & {"remove-input", "remove-cell"} else [code]))
    if (unshown := _unshown_title(cell, options, parser, is_folded=is_folded)) not in ("", shown):
        (element if element.tag == "block" else code).set(UNSHOWN_TITLE, unshown)
    if not flags & {"remove-cell", "remove-output"}:
        element = _captioned(element, options, line, parser)
    elif "remove-cell" not in flags:
        element = shapes.labelled([element], options.label, line)
    # A cell's title may withhold it later, which would leave the caption behind.
    may_go = MENTION.search(f"{shown} {unshown}".lower())
    is_listed = not flags & {"remove-cell", "remove-input"} and not may_go
    if options.text("lst-cap") and is_listed:
        element = shapes.listing(element, options.text("lst-cap"), options.text("lst-label"), line)
    return shapes.answer(element) if options.is_answer else element


def _title(cell: CodeCell, options: Options) -> str:
    """The label that another tool gives a collapsed cell, which may say that it is an answer."""
    form = _FORM_TITLE.match(cell.source)
    return options.first(*SUMMARIES) or (form[1] if form else "")


def _unshown_title(cell: CodeCell, options: Options, parser: Parser, *, is_folded: bool) -> str:
    """A comment such as `# Solution`, or else the title that the cell's own tool gives it."""
    is_task = cell.grading or options.text("exercise") or _BLANK_TO_FILL.search(cell.source)
    if is_task or not parser.dialect.is_imported:
        return ""
    if (comment := _FIRST_COMMENT.match(cell.source)) and names_an_answer(comment[1]):
        return comment[1]
    of_page = Options(parser.context.metadata).first(*SUMMARIES) if is_folded else ""
    return _title(cell, options) or of_page


def _inherited(metadata: Mapping[str, str]) -> dict[str, str]:
    is_slides = metadata.get("format", "").endswith(_SLIDES)
    defaults = {"echo": "false", "warning": "false"} if is_slides else {}
    return defaults | {path[0]: metadata[path[0]] for path, *_ in SWITCHES if path[0] in metadata}


def _split_options(cell: CodeCell, report: Report) -> tuple[CodeCell, Options]:
    """The cell without the `#|` lines at its top, and the options in those lines."""
    match = _OPTION_LINES.match(cell.source)
    if not match:
        return cell, Options({})
    written = _NBDEV_HIDES.sub("include: false", _OPTION_MARK.sub("", match["lines"]))
    if ":" not in written:
        return cell, Options({})
    magic = match["magic"] or ""
    start = cell.line + match[0].count("\n") - bool(magic)
    rest = replace(cell, source=magic + cell.source[match.end() :], line=start)
    return rest, Options.from_yaml(Text(written, cell.line), report)


def _warn_of_slips(cell: CodeCell, options: Options, line: int, report: Report) -> None:
    """Warns of a tag or an option that was probably meant to hide something, but does not."""
    for tag in sorted(x for x in options.tags - FLAGS if not marks_an_answer([x])):
        if hint := suggestion(tag.lower(), [*FLAGS, "solution"], 0.9):
            report.warn(line, f"the tag '{tag}' has no effect{hint}")
    if stray := _STRAY_OPTION.search(cell.source):
        cause = f"'{stray[0][:40]}' has no effect here; start the cell with it, after '#| '"
        report.warn(cell.line + cell.source.count("\n", 0, stray.start()), cause)


def _captioned(cell: Element, options: Options, line: int, parser: Parser) -> Element:
    key = "mystnb" if "mystnb" in options.values else "render"
    label = options.text(key, "figure", "name") or options.label
    caption = options.text(key, "figure", "caption") or options.text("caption")
    is_table = label.startswith("tbl-") or options.text("tbl-cap")
    earlier: list[str] = []
    if is_table:
        caption = options.text("tbl-cap")
    elif not caption:
        caption = options.first("fig-cap", "fig.cap")
        if parser.dialect.is_imported and len(listed := options.texts("fig-cap")) > 1:
            *earlier, caption = listed
    # `fig-subcap: true` asks for letters without words.
    parts = [x for x in options.texts("fig-subcap") + options.texts("tbl-subcap") if x != "true"]
    caption = " ".join([caption, *map("({}) {}".format, ascii_lowercase, parts)]).strip()
    if caption and not label and not parser.dialect.numbers_unlabelled:
        if is_table:
            return shapes.captioned(cell, caption, line)
        lines = "\\\n".join(filter(None, [*earlier, caption]))
        return shapes.unnumbered_figure([cell], shapes.words("figcaption", lines, line))
    if is_table:
        return shapes.block("table", line, [cell], caption, label)
    if caption or earlier or label.startswith("fig-") or options.text(key, "figure", "name"):
        # Quarto numbers each caption in a list, and a reference gives the last of those numbers.
        pictures, figures = [cell], []
        for text, name in [*((x, "") for x in earlier), (caption, label)]:
            words = [shapes.paragraph(text, line)] if text else []
            figures.append(shapes.figure(pictures, words, name, line))
            pictures = []
        return shapes.in_place(*figures) if earlier else figures[0]
    if label and cell.tag == "block":
        shapes.add_option(cell, "id", shapes.anchor(label))
    return cell
