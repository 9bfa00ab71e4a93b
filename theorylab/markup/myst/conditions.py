"""Sphinx's conditional content: `only`, `ifconfig`, and the like in reStructuredText."""

import ast
import re
from collections.abc import Container, Mapping
from xml.etree.ElementTree import Element

from theorylab import limits
from theorylab.markup.blocks import shapes
from theorylab.markup.myst.directive import Directive
from theorylab.model.regex import regex

WEB = ("html", "format_html", "builder_html", "dirhtml", "builder_dirhtml")
# Matches a reStructuredText directive or comment: `..` and the lines indented below it.
_RST_BLOCK = regex(
    r"^( *+)\.\.(?: ++(?:([\w:-]+?)::(?!\S))?(.*))?$(?:\n(?: *+$|\1 .*))*+\n?", re.MULTILINE
)
_RST_UNSEEN = ("ifconfig", "todo", "toctree", "meta", "testsetup", "testcleanup")


def conditional(directive: Directive) -> Element:
    switched_on = [key for key, text in directive.parser.context.metadata.items() if text == "true"]
    holds = _holds(directive.argument, WEB if directive.name == "only" else switched_on)
    if holds is None:
        cause = "this condition cannot be read, so its content is left out"
        directive.warn(f"{cause}; use only names, 'and', 'or' and 'not'")
    return shapes.in_place(*(directive.blocks() if holds else []))


def shown_rst(source: str, metadata: Mapping[str, str], depth: int = 0) -> str:
    """The reStructuredText without its comments and the directives that show nothing on the web."""

    def shown(block: re.Match[str]) -> str:
        name, argument = block[2], (block[3] or "").strip()
        first, end, rest = block[0].partition("\n")
        is_comment = not name and not argument.startswith(("_", "[", "|"))
        is_for_others = name in ("only", "raw") and not _holds(argument, WEB)
        is_hidden = re.match(r"(?: *:.*\n)*? *:hidden:", rest) or depth > limits.NESTING
        is_answer = name == "solution" and metadata.get("hide_solutions") == "true"
        if is_comment or is_for_others or is_hidden or is_answer or name in _RST_UNSEEN:
            return ""
        return first + end + shown_rst(rest, metadata, depth + 1)

    return _RST_BLOCK.sub(shown, source)


def _holds(condition: str, true_names: Container[str]) -> bool | None:
    def value(node: ast.expr) -> bool:
        match node:
            case ast.Name(name):
                return name in true_names
            case ast.UnaryOp(ast.Not(), operand):
                return not value(operand)
            case ast.BoolOp(operator, operands):
                return (all if isinstance(operator, ast.And) else any)(list(map(value, operands)))
        raise ValueError

    try:
        return value(ast.parse(condition, mode="eval").body) if len(condition) < 300 else None
    except (SyntaxError, ValueError):
        return None
