"""Python-Markdown's tables, taught that a bar inside maths or code need not end a cell."""

from xml.etree.ElementTree import Element

from markdown.blockparser import BlockParser
from markdown.extensions.tables import TableProcessor

from theorylab.markup.inline.links import WIKI
from theorylab.markup.inline.spans import Spans
from theorylab.model.problems import Report
from theorylab.model.regex import regex

_RULER = regex(r"\|? *+:?-++:? *+(?:\| *+:?-++:? *+)*+\|? *+")
_BAR = regex(r"\\.|(\|)")
_NAME = r"(?:(?<![A-Za-z])(?<!D_)(?:[PpEfq]|Var|Cov|[HI](?=\([XYZ]))|\\Pr|\{(?:[PE]|Var|Cov)\})"
_TERM = r"(?:[^()\[\]|]|\([^()|]*+\))"
_CONDITIONAL = regex(rf"({_NAME}(?:\\left)?[(\[]{_TERM}*)\\\|(?={_TERM}*+[)\]])")
_MOST_CELLS_PER_CHARACTER = 8


class Tables(TableProcessor):
    def __init__(self, parser: BlockParser, report: Report, *, computed: bool) -> None:
        super().__init__(parser, {"use_align_attribute": True})
        self._report = report
        self._computed = computed
        self._columns = 0

    def starts(self, header: str, ruler: str) -> bool:
        if "|" not in ruler or not _RULER.fullmatch(ruler):
            return False
        self._columns = len(_cells(ruler, ruler))
        return bool(self.test(Element("div"), f"{header}\n{ruler}"))

    def build(self, rows: list[str], line: int) -> Element:
        """The table that `starts` last accepted. Each cell holds its source and its line."""
        if self._columns * len(rows) > _MOST_CELLS_PER_CHARACTER * sum(map(len, rows)):
            cause = "most rows of this table have far fewer cells than its header"
            self._report.error(line, f"{cause}; give each row a cell for each column")
            rows = rows[:2]
        parent = Element("div")
        self.run(parent, ["\n".join(rows)])
        table = parent[0]
        if len(rows) == 2:
            del table[1]
        for index, row in zip([0, *range(2, len(rows))], table.iter("tr"), strict=True):
            if any(cell.strip() for cell in self._split_row(rows[index])[self._columns :]):
                self._report.error(
                    line + index,
                    f"this row has more cells than the {self._columns} in the table's header; "
                    "write \\| for a bar in text",
                )
            for cell in row:
                cell.set("source-line", str(line + index))
                cell.text = self._unescape_bars(cell.text or "")
                if align := cell.attrib.pop("align", None):
                    cell.set("class", f"align-{align}")
        return table

    def _split_row(self, row: str) -> list[str]:
        row = row.strip(" ")
        cells = _cells(row, row)
        # When every bar is needed to fill the row, `| $5 | 6$ |` is two prices.
        return cells if len(cells) == self._columns else _cells(row, self._masked(row))

    def _masked(self, row: str) -> str:
        masked = Spans(row, computed=self._computed).masked("x")
        return WIKI.sub(lambda link: "x" * len(link[0]), masked)

    def _unescape_bars(self, cell: str) -> str:
        """Turns `\\|` into a bar. In TeX it stays ‖, except in a conditional such as P(A\\|B)."""
        if "\\|" not in cell:
            return cell
        parts, at = [], 0
        for start, _, span in Spans(cell, computed=self._computed).scan():
            if span and span.kind in ("inline", "display"):
                parts.append(cell[at:start].replace("\\|", "|"))
                parts.append(_CONDITIONAL.sub(r"\1|", cell[start : span.end]))
                at = span.end
        return "".join(parts) + cell[at:].replace("\\|", "|")


def _cells(row: str, masked: str) -> list[str]:
    """Cuts `row` where `masked` has a bar."""
    bars = [bar.start() for bar in _BAR.finditer(masked) if bar[1]]
    cells = [row[a + 1 : b] for a, b in zip([-1, *bars], [*bars, len(row)], strict=True)]
    return cells[not cells[0] : len(cells) - (not cells[-1])]
