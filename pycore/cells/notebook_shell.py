"""What `get_ipython()` gives a lesson's code."""

import sys
from functools import cached_property
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pycore.cells.interface import Kernel
    from pycore.cells.magics import Magics


class ZMQInteractiveShell:
    """A minimal IPython shell. Notebooks detect Jupyter by this class's name."""

    ast_node_interactivity = "last_expr"

    def __init__(self, kernel: "Kernel") -> None:
        self.kernel = kernel
        self.user_ns = kernel.names
        self.config: dict[str, Any] = {"IPKernelApp": {}}

    @cached_property
    def magics(self) -> "Magics":
        from pycore.cells.magics import Magics

        return Magics(self.kernel)

    @property
    def shows_every_value(self) -> bool:
        module = sys.modules.get("IPython.core.interactiveshell")
        shells = [self, getattr(module, "InteractiveShell", self)]
        return any(shell.ast_node_interactivity == "all" for shell in shells)

    def run_line_magic(self, magic_name: str, line: str) -> object:
        return self.magics.line(magic_name, line, self.user_ns, self.user_ns)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> object:
        return self.magics.cell(magic_name, line, f"\n{cell}", self.user_ns, "<magic>")

    def magic(self, line: str) -> object:
        name, _, rest = line.lstrip("%").partition(" ")
        return self.run_line_magic(name, rest)

    def system(self, cmd: str) -> None:
        self.run_line_magic("!", cmd)

    def getoutput(self, cmd: str) -> object:
        return self.run_line_magic("sx", cmd)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"get_ipython().{name} needs Jupyter, and is not available in a page")
