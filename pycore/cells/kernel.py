"""One namespace, in which a lesson's cells run."""

import ast
import linecache
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn, TextIO, cast

from pycore.cells import scanning
from pycore.cells.forms import bundle, forms_of
from pycore.cells.magics import Magics
from pycore.cells.messages import CellReply, CellRequest, Output, Workspace
from pycore.cells.outlet import Outlet, Writer
from pycore.cells.tracebacks import NoInputError, described
from pycore.numerics import as_on_desktop

BACKEND = "pycore.cells.figures"
Emit = Callable[[Output], object]


class Kernel:
    """A process has one: see `run`."""

    def __init__(self) -> None:
        self.outlet = Outlet(lambda _: None)
        self._module = ModuleType("__main__")
        self._magics = Magics(self)
        self._root = ""
        self._cells: set[str] = set()
        self._streams = [cast(TextIO, Writer(x, lambda: self.outlet)) for x in ("stdout", "stderr")]
        self.names: dict[str, Any] = vars(self._module)
        self.names |= {"display": display, "input": _input, scanning.MAGIC: self._magics.line}

    def enter(self, workspace: Workspace, root: str) -> None:
        """`root` stands for the source folder, and holds the lesson's data files."""
        self._root = f"{root}{os.sep}"
        folder = Path(root, workspace["folder"])
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in workspace["modules"].items():
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_bytes(text.encode())
        os.chdir(folder)
        # After the standard library, which a lesson's statistics.py must not hide.
        at = next((i for i, path in enumerate(sys.path) if "-packages" in path), len(sys.path))
        sys.path[at:at] = [str(folder), root]
        sys.modules["myst_nb"] = import_module("pycore.cells.glue")
        os.environ["MPLBACKEND"] = f"module://{BACKEND}"
        if find_spec("matplotlib"):
            import logging

            # Every page is a new machine to it, so it would always announce this.
            fonts = logging.getLogger("matplotlib.font_manager")
            fonts.addFilter(lambda record: "building the font cache" not in str(record.msg))

    def run(self, request: CellRequest, emit: Emit) -> CellReply:
        self.outlet = Outlet(emit)
        name, code = request["name"], request["code"]
        names = dict(self.names) if request.get("rehearsal") else self.names
        last: list[Output] = []
        reply = CellReply(raised=False, passed=False)
        with self._in_charge():
            try:
                self._show(name, code, names)
                if "checks" in request:
                    from pycore.cells.checks import defined_by, run_checks

                    verdict = run_checks(request["checks"], names, defined_by(_tree(code)))
                    reply["passed"] = all(check["passed"] for check in verdict["checks"])
                    last.append(verdict)
            except BaseException as error:
                reply["raised"] = True
                raised = described(error, name, self._is_readers)
                raised["traceback"] = [x.replace(self._root, "") for x in raised["traceback"]]
                last.append(raised)
        self.outlet.finish(*last)
        return reply

    def evaluate(
        self, code: str, names: dict[str, Any], local: Any = None, name: str = "<magic>"
    ) -> object:
        """Runs the code, and returns the value of its last expression unless `;` hides it."""
        tree = as_on_desktop(scanning.parse(code, name))
        last = tree.body[-1] if tree.body else None
        if not isinstance(last, ast.Expr) or _ends_in_semicolon(code, last):
            exec(compile(tree, name, "exec"), names, local)
            return None
        exec(compile(ast.Module(tree.body[:-1], []), name, "exec"), names, local)
        return eval(compile(ast.Expression(last.value), name, "eval"), names, local)

    def _show(self, name: str, code: str, names: dict[str, Any]) -> None:
        self._cells.add(name)
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        if "IPython" in code and "pycore.cells.ipython" not in sys.modules:
            from pycore.cells.ipython import provide

            provide(display=display, clear_output=clear_output)
        try:
            if magic := scanning.whole_cell_magic(code):
                body = magic[2]
                value = self._magics.cell(*magic, lambda: self.evaluate(body, names, name=name))
            else:
                value = self.evaluate(code, names, name=name)
            if value is not None:
                names["_"] = value
                display(value)
                if figures := sys.modules.get(BACKEND):
                    figures.forget(value)
        finally:
            if figures := sys.modules.get(BACKEND):
                figures.show()

    def _is_readers(self, file: str) -> bool:
        return file in self._cells or file.startswith(self._root)

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        # pickle and dataclasses look for a cell's classes in __main__.
        usual, sys.modules["__main__"] = sys.modules["__main__"], self._module
        try:
            with redirect_stdout(self._streams[0]), redirect_stderr(self._streams[1]):
                yield
        finally:
            sys.modules["__main__"] = usual


def run(request: CellRequest, emit: Emit, root: str = "/lesson") -> CellReply:
    """The way in, for the page and for the build."""
    if "workspace" in request:
        _kernel.enter(request["workspace"], root)
    return _kernel.run(request, emit)


def main_module() -> ModuleType:
    """The one that holds the cells' names."""
    return _kernel._module


def display(*values: Any, raw: bool = False, **_: object) -> None:
    for value in values:
        _kernel.outlet.show(bundle(value, {}) if raw else forms_of(value))


def clear_output(wait: bool = False) -> None:
    _kernel.outlet.clear(wait=wait)


def _input(prompt: object = "") -> NoReturn:
    raise NoInputError("input() cannot ask for a value here")


def _tree(code: str) -> ast.Module:
    magic = scanning.whole_cell_magic(code)
    return scanning.parse(magic[2] if magic else code)


def _ends_in_semicolon(code: str, last: ast.stmt) -> bool:
    line = code.split("\n")[(last.end_lineno or 1) - 1].encode()
    return line[last.end_col_offset :].lstrip(b" )").startswith(b";")


_kernel = Kernel()
