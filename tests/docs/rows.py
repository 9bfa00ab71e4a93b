"""The kinds of row in the table of what the manual names."""

from dataclasses import dataclass, field

OWN, JUPYTER, MYST, QUARTO = "own", "jupyter", "myst", "quarto"
EVERY_DIALECT = (OWN, JUPYTER, MYST, QUARTO)
SHOWN, FOLDED, ABSENT = "shown", "folded", "absent"
PARTS = ("code", "stdout", "stderr", "value")


@dataclass
class Cell:
    """`outputs` are what a notebook has stored for it."""

    code: str
    outputs: list = field(default_factory=list)
    options: dict = field(default_factory=dict)


@dataclass
class CellOption:
    """`effect` has the PARTS of a cell that are not simply shown, and `runs` if it does not."""

    names: list[str]
    options: dict
    effect: dict
    raises: bool = False
    only_in_metadata: bool = False


@dataclass
class Form:
    """A lesson, and for each CSS selector the texts that it finds there, with bars between them."""

    names: list[str]
    dialects: tuple[str, ...]
    source: str | list[str | Cell]
    shows: dict[str, str]
    outputs: dict[str, str] = field(default_factory=dict)
    """Like `shows`, once the cells have outputs."""
    warns: str = ""
    only_stored: bool = False
    """Its outputs are those in the notebook, even when the build runs cells."""
    kernel: str = "python"

    @property
    def pieces(self):
        return [self.source] if isinstance(self.source, str) else self.source

    @property
    def has_cells(self):
        return any(isinstance(x, Cell) for x in self.pieces)

    @property
    def is_run(self):
        return self.has_cells and not self.only_stored

    @property
    def has_stored_outputs(self):
        return any(isinstance(x, Cell) and x.outputs for x in self.pieces)
