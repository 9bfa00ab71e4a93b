"""Lenient access to another tool's YAML, in which any value may have the wrong type."""

import re

from yaml import MappingNode, Node, ScalarNode, SequenceNode

from theorylab.load.fields import Fields
from theorylab.model.frozen import frozen
from theorylab.model.outline import Part
from theorylab.model.problems import Report
from theorylab.model.sources import LANGUAGE, Text


@frozen
class Value:
    """A YAML node that may be absent. An accessor for the wrong type returns an empty value."""

    node: Node | None = None

    @classmethod
    def of(cls, source: str, report: Report | None = None) -> "Value":
        """Parses YAML. If it is invalid, the value is empty, and any `report` is told why."""
        return cls(Fields(source, report or Report("")).compose())

    def __getitem__(self, key: str) -> "Value":
        return self.pairs.get(key, Value())

    def __bool__(self) -> bool:
        return bool(self.node and self.node.value)

    @property
    def pairs(self) -> dict[str, "Value"]:
        pairs = self.node.value if isinstance(self.node, MappingNode) else []
        return {key.value: Value(value) for key, value in pairs if isinstance(key, ScalarNode)}

    @property
    def items(self) -> list["Value"]:
        if isinstance(self.node, SequenceNode):
            return [Value(item) for item in self.node.value]
        return [self] if self else []

    @property
    def text(self) -> str:
        return self.node.value.strip() if isinstance(self.node, ScalarNode) else ""

    @property
    def texts(self) -> list[str]:
        return [item.text for item in self.items]

    @property
    def located(self) -> Text:
        return Text(self.text, self.node.start_mark.line + 1 if self.node else 1)

    @property
    def is_on(self) -> bool:
        return bool(self) and not self.is_off

    @property
    def is_off(self) -> bool:
        return self.text.lower() in ("false", "no", "off", "0", "null")

    @property
    def in_any_language(self) -> dict[str, str]:
        return {"": self.text} if self.text else {}

    @property
    def language(self) -> str:
        code = re.split("[-_]", self.text)[0].lower()
        return code if re.fullmatch(LANGUAGE, code) else ""

    @property
    def part(self) -> Part | None:
        return Part(self.in_any_language) if self.text else None

    @property
    def macros(self) -> dict[str, str]:
        """TeX macros by name. MathJax may write one as [body, count], and MyST as {macro: body}."""
        bodies = {name: (x["macro"] or x).items for name, x in self.pairs.items()}
        return {"\\" + name.lstrip("\\"): x[0].text for name, x in bodies.items() if x}
