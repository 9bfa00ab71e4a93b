"""Breaks a value's text into lines where Jupyter would."""

from collections.abc import Iterator
from contextlib import contextmanager

WIDTH = 79


class _Group:
    """A span of text whose possible breaks are either all spaces or all line breaks."""

    def __init__(self, depth: int) -> None:
        self.depth = depth
        self.is_broken = False
        self.stays_whole = False


class Layout:
    """Lays text out in lines. The methods have IPython's names, for `_repr_pretty_` to call."""

    max_width = WIDTH

    def __init__(self) -> None:
        self.indentation = 0
        self._pieces: list[str] = []
        self._column = 0
        self._open = [_Group(0)]
        self._gaps: list[tuple[_Group, int, int]] = []
        """Spaces that may still become line breaks: the group, index in `_pieces` and indent."""
        self._spared: set[int] = set()
        """The depths at which a group has been kept on one line since the last break there."""

    def __str__(self) -> str:
        return "".join(self._pieces)

    def text(self, text: str) -> None:
        self._pieces.append(text)
        self._column += len(text)
        if self._gaps:
            while self._column > WIDTH and self._break_outermost():
                pass

    def breakable(self, sep: str = " ") -> None:
        if self._open[-1].stays_whole:
            self.text(sep)
        elif self._open[-1].is_broken:
            self._new_line()
        else:
            self._gaps.append((self._open[-1], len(self._pieces), self.indentation))
            self.text(sep)

    def break_(self) -> None:
        self._break_outermost()
        self._new_line()

    def begin_group(self, indent: int = 0, open: str = "") -> None:
        if open:
            self.text(open)
        self._open.append(_Group(len(self._open)))
        self.indentation += indent

    def end_group(self, dedent: int = 0, close: str = "") -> None:
        self.indentation -= dedent
        self._open.pop()
        if close:
            self.text(close)

    @contextmanager
    def group(self, indent: int = 0, open: str = "", close: str = "") -> Iterator[None]:
        self.begin_group(indent, open)
        yield
        self.end_group(indent, close)

    @contextmanager
    def indent(self, indent: int) -> Iterator[None]:
        self.indentation += indent
        yield
        self.indentation -= indent

    def _new_line(self) -> None:
        self._pieces.append("\n" + " " * self.indentation)
        self._column = self.indentation
        for group, _, _ in self._gaps:
            group.stays_whole = True
        self._gaps.clear()

    def _break_outermost(self) -> bool:
        """Breaks the outermost group that has a gap, and returns whether there was one."""
        chosen = min((x[0] for x in reversed(self._gaps)), key=lambda x: x.depth, default=None)
        for outer in self._open[: chosen.depth if chosen else None]:
            outer.is_broken = True
        self._spared = {x for x in self._spared if chosen and x >= chosen.depth}
        if not chosen:
            return False
        chosen.is_broken = True
        # IPython does not break a dict's value after the first key that it has broken.
        rivals = {group for group, _, _ in self._gaps if group.depth == chosen.depth}
        for beside in self._open[chosen.depth : chosen.depth + 1]:
            if beside is chosen:
                self._spared.discard(chosen.depth)
            elif chosen.depth not in self._spared and len(rivals) == 1:
                beside.stays_whole = True
                self._spared.add(chosen.depth)
        for group, place, indent in self._gaps:
            if group is chosen:
                self._pieces[last := place] = "\n" + " " * indent
        self._gaps = [gap for gap in self._gaps if gap[1] > last]
        self._column = sum(map(len, self._pieces[last:])) - 1
        return True
