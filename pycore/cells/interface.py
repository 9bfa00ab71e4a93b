"""The part of the kernel that magics and widgets use. kernel.py documents the methods."""

from types import CodeType
from typing import Any, Protocol

from pycore.cells.messages import Topic
from pycore.cells.outlet import Emit, Outlet
from pycore.cells.reloading import Reloader

Names = dict[str, Any]


class Shell(Protocol):
    ast_node_interactivity: str


class Kernel(Protocol):
    names: Names
    outlet: Outlet
    emit: Emit
    reloads: bool

    @property
    def shell(self) -> Shell: ...
    @property
    def reloader(self) -> Reloader: ...
    def show(self, name: str, code: str, names: Names) -> None: ...
    def show_known(self, name: str, code: str, names: Names) -> None: ...
    def interpret(self, name: str, code: str, names: Names) -> object: ...
    def evaluate(self, code: str, names: Names, local: Any = ..., name: str = ...) -> object: ...
    def compiled(self, tree: Any, name: str) -> CodeType: ...
    def display(self, value: object) -> None: ...
    def show_error(self, error: BaseException | None) -> None: ...

    def show_figures(self) -> None: ...

    def remark(self, about: Topic, subject: str) -> None: ...
