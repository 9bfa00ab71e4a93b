"""What `get_ipython()` gives a lesson's code."""

import sys
from functools import cached_property
from typing import Any


class ZMQInteractiveShell:
    """A minimal IPython shell. Notebooks detect Jupyter by this class's name."""

    ast_node_interactivity = "last_expr"

    def __init__(self, kernel: Any) -> None:
        self.kernel = kernel
        self.user_ns = kernel.names
        self.config: dict[str, Any] = {"IPKernelApp": {}}

    @property
    def shows_every_value(self) -> bool:
        module = sys.modules.get("IPython.core.interactiveshell")
        shells = [self, getattr(module, "InteractiveShell", self)]
        return any(shell.ast_node_interactivity == "all" for shell in shells)

    def run_line_magic(self, magic_name: str, line: str) -> object:
        return self.kernel.magics.line(magic_name, line, self.user_ns, self.user_ns)

    def run_cell_magic(self, magic_name: str, line: str, cell: str) -> object:
        return self.kernel.magics.cell(magic_name, line, f"\n{cell}", self.user_ns, "<magic>")

    def magic(self, line: str) -> object:
        name, _, rest = line.lstrip("%").partition(" ")
        return self.run_line_magic(name, rest)

    def system(self, cmd: str) -> None:
        self.run_line_magic("!", cmd)

    def getoutput(self, cmd: str) -> object:
        return self.run_line_magic("sx", cmd)

    def ipythons_own(self, magic_name: str, line: str) -> object:
        """Runs a magic in the real IPython, with the cells' namespace."""
        return self._ipython.run_line_magic(magic_name, line)

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"get_ipython().{name} needs Jupyter, and is not available in a page")

    @cached_property
    def _ipython(self) -> Any:
        from importlib import import_module

        config = import_module("traitlets.config").Config({"HistoryManager": {"enabled": False}})
        import_module("IPython.core.page").page = _print_page  # type: ignore[attr-defined]
        make = import_module("IPython.core.interactiveshell").InteractiveShell
        ours = dict(self.user_ns)
        shell = make(config=config, user_module=sys.modules["__main__"], user_ns=self.user_ns)
        self.user_ns |= ours
        shell.user_ns_hidden = {x: y for x, y in self.user_ns.items() if x not in ours} | {
            name: ours.get(name) for name in ("In", "Out", "get_ipython")
        }
        return shell


def _print_page(text: Any, *_: object, **__: object) -> None:
    print(text["text/plain"] if isinstance(text, dict) else text)
