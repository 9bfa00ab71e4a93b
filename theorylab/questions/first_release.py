"""How the first release read the text that is read differently today.

Readers' work is stored under hashes of that reading. Everything here is a guess at it, which has an
effect only if a stored hash confirms it. docs/developers/progress.md lists the cases.
"""

from copy import deepcopy
from itertools import pairwise
from xml.etree.ElementTree import Element

from theorylab.model.regex import regex
from theorylab.model.sources import Piece
from theorylab.questions.withholding import WITHHELD

STANDARD = regex(r"(?:PEP|RFC) (?=\d)")
PRICES = regex(r"\$(\d[^$]*[\s(~/-][A-Z]{1,3})\$(?=\d)")
BETWEEN_PRICES = regex(r"[^$]*[^$\s]\$")
# In a table, `\|` is a plain bar in a conditional. The first release knew other conditionals.
_TERM = r"(?:[^()\[\]|]|\([^()|]*+\))"
CONDITIONAL = regex(
    rf"((?:(?<![A-Za-z])(?:[PpEfqHI]|Var|Cov)|\\Pr|\{{(?:[PE]|Var|Cov)\}})(?:\\left)?[(\[]{_TERM}*)"
    rf"(?<!\\)\|(?={_TERM}*+[)\]])"
)
FIRST_CONDITIONAL = regex(
    r"((?:(?<![A-Za-z])[PpEfq]|\\Pr|\{[PE]\})(?:\\left)?[(\[][^()\[\]|]*)\\\|(?=[^()\[\]|]*+[)\]])"
)
R_CODE = regex(r"\Ar (?![\w(])")
OPTION_LINES = regex(r"(?m)^(%%\w.*\n)?(?:# ?\|.*\n)+\n*")


def as_first_read(element: Element, *, is_quarto: bool) -> Element:
    """A copy of a question or an option, with the same elements but the first release's text."""
    copy = deepcopy(element)
    for formula in copy.iterfind(".//table//formula"):
        as_typed = CONDITIONAL.sub(r"\1\\|", formula.text or "")
        formula.text = FIRST_CONDITIONAL.sub(r"\1|", as_typed)
    for part in copy.iter():
        part.attrib.pop(WITHHELD, None)
        _join_computed_prices(part)
        text = part.text or ""
        if part.tag == "code":
            part.text = R_CODE.sub("", text) if is_quarto else text
        elif part.tag == "sub" and "." in text and is_quarto:
            part.text = f"~{text}~"
        elif part.tag != "formula":
            part.text = _prose(text)
        part.tail = _prose(part.tail or "")
    return copy


def _join_computed_prices(parent: Element) -> None:
    """`${{ a }}-${{ b }}` was a formula, and then the second value."""
    for index, (one, other) in enumerate(pairwise(parent)):
        holder, side = (parent[index - 1], "tail") if index else (parent, "text")
        before, between = getattr(holder, side) or "", one.tail or ""
        is_pair = one.tag == other.tag == "computed" and before.endswith("$")
        if is_pair and BETWEEN_PRICES.fullmatch(between):
            setattr(holder, side, before[:-1])
            value = (one.text or "").replace("−", "-").replace(",", "{,}")
            one.tag, one.text, one.tail = "formula", f"{{{value}}}{between[:-1]}", ""


def _prose(text: str) -> str:
    return PRICES.sub(r"\1", STANDARD.sub("", text))


def option_lines(pieces: list[Piece]) -> dict[int, tuple[str, str]]:
    """Each cell's opening magic, and its text to the end of its `#|` lines, by its code's line."""
    found = {}
    for piece in pieces:
        for match in OPTION_LINES.finditer(piece.source):
            magic = match[1] or ""
            line = piece.line + piece.source.count("\n", 0, match.end()) - bool(magic)
            found[line] = magic, match[0]
    return found
