"""YAML read by a schema. Every scalar starts as text, so `no` and `1.10` stay as typed."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

import yaml
from yaml import MappingNode, Node, ScalarNode, SequenceNode

from theorylab.model.lines import in_words
from theorylab.model.problems import BuildError, Report, suggestion
from theorylab.model.regex import regex
from theorylab.model.sources import Text

TEX_AS_ESCAPE = regex(r"(?<!\\)(\\\\)*\\(?!u[0-9a-fA-F]{4})[A-Za-z_ ]")
NUMBER_AS_COMMENT = regex(r" +(#\d.*)")
TAB_INDENT = regex(r" *\t\s*\S")
TABS = "this line is indented with a tab and others with spaces; use spaces throughout"
QUOTING = "YAML treats a backslash in double quotes as an escape; use 'single quotes' for TeX"


class Fields:
    """Converters from YAML nodes, which report a wrong shape and go on with an empty value."""

    def __init__(self, source: str, report: Report, first_line: int = 1) -> None:
        # Text pasted from a web page or a word processor is spaced with no-break spaces.
        lines = source.replace("\xa0", " ").split("\n")
        self._source = "\n".join(line.expandtabs(4).rstrip() for line in lines)
        self._tabbed = [number for number, line in enumerate(lines) if TAB_INDENT.match(line)]
        self._has_spaced = any(line[:1] == " " and line.strip() for line in lines)
        self._report = report
        self._first_line = first_line

    def read(self, schema: Mapping[str, Callable[[Node], Any]]) -> dict[str, Any]:
        """Converts each top-level key with its entry in the schema, which may raise BuildError."""
        found = {}
        for key, node in self.top_level():
            if key.value not in schema:
                hint = suggestion(key.value, schema)
                self._report.error(key.line, f"unknown key '{key.value}'{hint}")
            elif node.value:
                try:
                    found[key.value] = schema[key.value](node)
                except BuildError as error:
                    self.reject(node, str(error))
        return found

    def top_level(self) -> list[tuple[Text, Node]]:
        root = self.compose()
        return self.pairs(root) if root else []

    def located(self, node: Node) -> Text:
        if not isinstance(node, ScalarNode):
            self.reject(node, "expected text; put it in 'single quotes' if it has ': ', [ or {")
            return Text("", self._line(node))
        written = self._source[node.start_mark.index : node.end_mark.index]
        if node.style == '"' and TEX_AS_ESCAPE.search(written):
            self.reject(node, QUOTING)
            return Text("", self._line(node))
        if cause := self._cut_short(node):
            self.doubt(node, cause)
        # YAML escapes can produce a surrogate pair, or a lone surrogate.
        whole = node.value.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
        return Text(whole.replace("\0", "").strip(), self._line(node))

    def _cut_short(self, node: Node) -> str:
        """Explains a comment that was more likely meant as text, as in `title: Homework #1`."""
        found = NUMBER_AS_COMMENT.match(self._source, node.end_mark.index)
        if not found or not isinstance(node, ScalarNode) or node.style:
            return ""
        return f"YAML reads '{found[1]}' as a comment; put the whole value in 'single quotes'"

    def text(self, node: Node) -> str:
        return self.located(node).value

    def one_of(self, node: Node, choices: Collection[str]) -> str:
        value = self.text(node).lower()
        if value not in choices:
            self.reject(node, f"'{value}' is not one of {', '.join(choices)}")
        return value

    def flag(self, node: Node) -> bool:
        return self.one_of(node, ("true", "false", "yes", "no")) in ("true", "yes")

    def texts(self, node: Node) -> list[Text]:
        items = node.value if isinstance(node, SequenceNode) else [node]
        return [self.located(item) for item in items]

    def table(self, convert: Callable[[Node], Any]) -> Callable[[Node], dict[str, Any]]:
        return lambda node: {key.value: convert(value) for key, value in self.pairs(node)}

    def by_language(self, node: Node) -> dict[str, str]:
        if isinstance(node, MappingNode):
            return self.table(self.text)(node)
        return {"": self.text(node)}

    def macros(self, node: Node) -> dict[str, str]:
        bodies = self.table(self._macro)(node)
        return {"\\" + name.lstrip("\\"): body for name, body in bodies.items()}

    def _macro(self, node: Node) -> str:
        if cause := self._cut_short(node):
            self.reject(node, cause)
        return "" if cause else self.text(node)

    def pairs(self, node: Node) -> list[tuple[Text, Node]]:
        if not isinstance(node, MappingNode):
            self.reject(node, "expected lines of the form 'key: value'")
            return []
        pairs: dict[str, tuple[Text, Node]] = {}
        for key_node, value in node.value:
            key = self.located(key_node)
            if key.value in pairs:
                first = pairs[key.value][0].line
                self._report.error(
                    key.line, f"duplicate key '{key.value}', first on {in_words(first)}"
                )
            pairs.setdefault(key.value, (key, value))
        return list(pairs.values())

    def reject(self, node: Node, cause: str) -> None:
        self._report.error(self._line(node), cause)

    def doubt(self, node: Node, cause: str) -> None:
        self._report.warn(self._line(node), cause)

    def _line(self, node: Node) -> int:
        return self._first_line + node.start_mark.line

    def compose(self) -> Node | None:
        try:
            root: Node | None = yaml.compose(self._source, yaml.BaseLoader)
            if self._tabbed and self._has_spaced:
                self._report.warn(self._first_line + self._tabbed[0], TABS)
            return root
        except yaml.MarkedYAMLError as error:
            line, cause = self._explained(error)
            self._report.error(self._first_line + line, f"bad YAML: {cause}")
        except yaml.reader.ReaderError as error:
            line = self._first_line + self._source.count("\n", 0, error.position)
            self._report.error(line, f"bad YAML: {error.reason}")
        except (OverflowError, ValueError):
            self._report.error(self._first_line, f"bad YAML: {QUOTING}")
        except RecursionError:
            self._report.error(self._first_line, "bad YAML: it is nested too deeply")
        return None

    def _explained(self, error: yaml.MarkedYAMLError) -> tuple[int, str]:
        problem = str(error.problem)
        unfinished = "end of stream" in problem or "':'" in problem
        mark = (unfinished and error.context_mark) or error.problem_mark
        line = mark.line if mark else 0
        lines = self._source.split("\n")
        text = lines[min(line, len(lines) - 1)]
        if "escape" in problem:
            return line, QUOTING
        if "expected ':'" in problem:
            return (
                line,
                "this line lacks a colon and a space after its key, as in 'title: My lesson'",
            )
        # On a wrongly indented line, the parser stops at the line's start or at its first colon.
        is_misplaced = mark and not unfinished and ":" not in text[: mark.column]
        if is_misplaced and (text[:1] == " " or "block end" in problem):
            tabbed = [number for number in self._tabbed if number <= line]
            if tabbed and self._has_spaced:
                return tabbed[-1], TABS
            way = "with a tab" if line in self._tabbed else "differently"
            return line, f"this line is indented {way}; line it up with the keys beside it"
        hint = "put a value in 'single quotes' if it has ': ' or starts with punctuation"
        return line, f"{problem}; {hint}"
