"""The kernel, which runs a lesson's cells in one shared namespace."""

import __future__

import ast
import builtins
import linecache
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stderr, redirect_stdout, suppress
from functools import cached_property, partial
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from types import CodeType, CoroutineType, ModuleType
from typing import TYPE_CHECKING, Any, TextIO, cast

from pycore.cells import chance, ipython, network, scanning
from pycore.cells.asking import Asker
from pycore.cells.forms import bundle, forms_of, method_of
from pycore.cells.history import History
from pycore.cells.libraries import adjust_libraries
from pycore.cells.listing import listings
from pycore.cells.messages import (
    CellReply,
    CellRequest,
    Display,
    Output,
    Raised,
    Remark,
    Topic,
    Workspace,
)
from pycore.cells.notebook_shell import ZMQInteractiveShell
from pycore.cells.origin import Origin
from pycore.cells.outlet import Emit, Outlet, Writer
from pycore.cells.tracebacks import described
from pycore.importing import when_imported
from pycore.numerics import as_on_desktop

if TYPE_CHECKING:
    from pycore.cells.reloading import Reloader
    from pycore.cells.trials import Trials
    from pycore.cells.widgets import Widgets

BACKEND = "pycore.cells.figures"
# This much memory is reserved, and freed on a MemoryError so that the error can be reported.
SPARE_BYTES = 1_000_000
IS_COROUTINE = 0x80


class Kernel:
    """Runs cells. Each process has one kernel, which the module's `run` function uses."""

    origin: Origin

    def __init__(self) -> None:
        self.emit: Emit = lambda _: None
        self.outlet = Outlet(self.emit)
        self.asker = Asker()
        self.reloads = False
        self._module = ModuleType("__main__")
        self._root = ""
        self._cells: set[str] = set()
        self._flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
        self._spare = b""
        self._run_outside_loop: ExitStack | None = None
        """The current run, until it has entered the event loop."""
        self._streams = [cast(TextIO, Writer(x, lambda: self.outlet)) for x in ("stdout", "stderr")]
        self.names: dict[str, Any] = vars(self._module)
        self.names["get_ipython"] = _get_ipython
        self.shell = ZMQInteractiveShell(self)
        self._first_names = dict(self.names)
        self._code = ""
        self._value: object = None
        self._before: dict[str, Any] = {}
        """The variables that an exercise's solution reads, as they were before its cell ran."""
        self._widgets: Widgets | None = None
        self._history = History(self.names)

    @cached_property
    def reloader(self) -> "Reloader":
        from pycore.cells.reloading import Reloader

        return Reloader(self._is_readers)

    @cached_property
    def _trials(self) -> "Trials":
        from pycore.cells.trials import Trials

        return Trials(self._is_readers)

    def enter(self, workspace: Workspace, root: str) -> None:
        """Sets up the lesson's files and imports. `root` mirrors the source folder."""
        self._root = f"{root}{os.sep}"
        folder = Path(root, workspace["folder"])
        folder.mkdir(parents=True, exist_ok=True)
        for path, text in workspace["modules"].items():
            Path(root, path).parent.mkdir(parents=True, exist_ok=True)
            Path(root, path).write_bytes(text.encode())
        os.chdir(folder)
        self.origin = Origin(root)
        network.serve(root, partial(self.remark, "address"))
        listings.watch(root, workspace.get("lacking"), partial(self.remark, "listing"))
        # The lesson's folders go after the standard library, so that a lesson's statistics.py
        # cannot hide the standard one.
        at = next((i for i, path in enumerate(sys.path) if "-packages" in path), len(sys.path))
        sys.path[at:at] = [str(folder), root]
        sys.modules["myst_nb"] = import_module("pycore.cells.glue")
        self._be_jupyter()
        if find_spec("ipywidgets") or any("IPython" in x for x in workspace["modules"].values()):
            ipython.stand_in(DISPLAY_FUNCTIONS, _get_ipython)
        os.environ["MPLBACKEND"] = f"module://{BACKEND}"
        if find_spec("matplotlib"):
            import logging

            # Whether matplotlib has its list of fonts yet must not change a cell's output.
            fonts = logging.getLogger("matplotlib.font_manager")
            fonts.addFilter(lambda record: "building the font cache" not in str(record.msg))

    def run(self, request: CellRequest, emit: Emit) -> CellReply:
        self.emit, self.outlet = emit, Outlet(self._after_widgets)
        if self._widgets:
            self._widgets.begin(emit)
        self.asker = Asker(self.outlet.ask if request.get("attended") else None)
        if "trial" in request:
            with self._in_charge():
                return self._trials.run(request, self.names)
        name, code = request["name"], request["code"]
        if request.get("afresh"):
            self._start_afresh()
        names = dict(self.names) if request.get("rehearsal") else self.names
        last: list[Output] = []
        reply = CellReply(raised=False, share=0)
        try:
            with self._in_charge(), ExitStack() as undoing:
                if names is not self.names:
                    undoing.enter_context(chance.undisturbed())
                elif "touch" not in request:
                    self._history.note_code(code)
                if self._widgets and "touch" in request:
                    self._widgets.receive(request["touch"])
                    self.show_figures()
                elif not request.get("continues"):
                    self._code, self._before = code, _kept(request, names)
                    self.show(name, code, names)
                if "checks" in request:
                    from pycore.cells.checks import Examined, run_checks, share_of

                    examined = Examined(names, self._code, self._value, self._before)
                    verdict = run_checks(request["checks"], examined)
                    reply["share"] = share_of(request["checks"], verdict["shares"])
                    last.append(verdict)
        except BaseException as error:
            if isinstance(error, MemoryError):
                self._spare = b""
            reply["raised"] = True
            last.append(self._described(error, name))
        if self._widgets:
            self._widgets.send()
        self.outlet.finish(*last)
        return reply

    def show(self, name: str, code: str, names: dict[str, Any]) -> None:
        """Runs a cell, and shows its value and its figures."""
        linecache.cache[name] = (len(code), None, code.splitlines(keepends=True), name)
        self._cells.add(name)
        self.show_known(name, code, names)

    def show_known(self, name: str, code: str, names: dict[str, Any]) -> None:
        """Like `show`, for a part of a cell whose source is already registered."""
        try:
            self._value = self.interpret(name, code, names)
            self._show_value(self._value, names)
        finally:
            self.show_figures()

    def show_figures(self) -> None:
        if figures := sys.modules.get(BACKEND):
            figures.show()

    def show_error(self, error: BaseException | None) -> None:
        """Shows an error that does not end the cell."""
        if error:
            self.outlet.show(self._described(error, ""))

    def interpret(self, name: str, code: str, names: dict[str, Any]) -> object:
        """Runs a cell, which may start with a magic, and returns its value."""
        if magic := scanning.whole_cell_magic(code):
            return self.shell.magics.cell(*magic, names, name)
        if (word := code.strip()) in scanning.BARE_WORDS and word not in names:
            code = f"%{word}"
        if not self.shell.shows_every_value:
            return self.evaluate(code, names, name=name)
        usual, sys.displayhook = sys.displayhook, lambda value: self._show_value(value, names)
        try:
            return self.evaluate(code, names, name=name, echoes=True)
        finally:
            sys.displayhook = usual

    def evaluate(
        self,
        code: str,
        names: dict[str, Any],
        local: Any = None,
        name: str = "<magic>",
        *,
        echoes: bool = False,
    ) -> object:
        """Runs the code, and returns the value of its last expression unless `;` hides it."""
        if "IPython" in code:
            ipython.stand_in(DISPLAY_FUNCTIONS, _get_ipython)
        code = scanning.as_typed(code)
        body = scanning.parse(code, name).body
        last = body[-1] if body else None
        value = last.value if isinstance(last, ast.Expr) and not _is_hidden(code, last) else None
        first = body[:-1] if value else body
        steps = [self.compiled(ast.Interactive(first) if echoes else ast.Module(first, []), name)]
        steps += [self.compiled(ast.Expression(value), name)] if value else []
        for step in steps:
            result = eval(step, names, local)
            if step.co_flags & IS_COROUTINE:
                import asyncio  # noqa: F401 (importing it brings in awaiting.py: see _in_charge)

                from pycore.cells.awaiting import finish

                result = finish(cast("CoroutineType[Any, Any, object]", result))
        return result

    def compiled(self, tree: Any, name: str) -> CodeType:
        """Compiles any of a lesson's code: cells, the code that magics run, and `%run`'s files."""
        mode = {ast.Module: "exec", ast.Interactive: "single", ast.Expression: "eval"}[type(tree)]
        code: CodeType = compile(as_on_desktop(tree), name, mode, self._flags)
        if name in self._cells:
            self._flags |= code.co_flags & __future__.annotations.compiler_flag
        return code

    def display(self, value: object, kind: Any = "display_data", key: str | None = None) -> None:
        """Shows a value. With a `key`, `update_display` can replace it later."""
        if shows_itself := method_of(value, "_ipython_display_"):
            shows_itself()
        else:
            self.show_forms(self.forms(value) | {"output_type": kind}, key)

    def show_forms(self, output: Display, key: str | None) -> None:
        if key and self._widgets:
            self._widgets.note_display(key)
        self.outlet.show(output | {"transient": {"display_id": key}} if key else output, key)

    def update(self, key: str, output: Display) -> None:
        output = output | {"transient": {"display_id": key}}
        if not (self._widgets and self._widgets.update_display(key, output)):
            self.outlet.replace(key, output)

    def forms(self, value: object) -> Display:
        return forms_of(value, self.show_error)

    def remark(self, about: Topic, subject: str) -> None:
        self.outlet.show(Remark(output_type="remark", about=about, subject=subject))

    def _after_widgets(self, output: Output) -> object:
        """Emits an output, after the states of any widgets that it may show."""
        if self._widgets:
            self._widgets.send(with_outputs="text" not in output)
        return self.emit(output)

    def _connect_widgets(self, ipywidgets: ModuleType) -> None:
        from pycore.cells.widgets import Widgets

        self._widgets = self._widgets or Widgets(self, ipywidgets)

    def _show_value(self, value: object, names: dict[str, Any]) -> None:
        if value is None:
            return
        if names is self.names:
            self._history.note_value(value)
        self.display(value, "execute_result")
        if figures := sys.modules.get(BACKEND):
            figures.forget(value)

    def _start_afresh(self) -> None:
        """Resets the kernel as a restart would, but keeps libraries, which are slow to import."""
        self.names.clear()
        self.names.update(self._first_names)
        self._history = History(self.names)
        for name, module in list(sys.modules.items()):
            file = str(getattr(module, "__dict__", {}).get("__file__"))
            if self._root and self._is_readers(file):
                del sys.modules[name]
        self.origin.restore()

    def _be_jupyter(self) -> None:
        vars(builtins).update({"display": display, "input": _input, scanning.MAGIC: _magic})
        when_imported("getpass", lambda module: vars(module).update(getpass=_getpass))
        ipython.connect(DISPLAY_FUNCTIONS, _get_ipython)
        adjust_libraries(display)
        when_imported("ipywidgets", self._connect_widgets)
        if sys.platform == "emscripten":
            # In the browser, the real os.system would silently do nothing.
            os.system = _system

    def _described(self, error: BaseException, cell: str) -> Raised:
        raised = described(error, cell, self._is_readers)
        raised["traceback"] = [x.replace(self._root, "") for x in raised["traceback"]]
        return raised

    def _is_readers(self, file: str) -> bool:
        return file in self._cells or file.startswith(self._root)

    def _enter_loop(self, _: object) -> None:
        if this_run := self._run_outside_loop:
            from pycore.cells.awaiting import in_loop

            self._run_outside_loop = None
            this_run.enter_context(in_loop())

    @contextmanager
    def _in_charge(self) -> Iterator[None]:
        # pickle and dataclasses look for a cell's classes in __main__.
        usual, sys.modules["__main__"] = sys.modules["__main__"], self._module
        try:
            with ExitStack() as this_run:
                this_run.enter_context(redirect_stdout(self._streams[0]))
                this_run.enter_context(redirect_stderr(self._streams[1]))
                with suppress(MemoryError):
                    self._spare = self._spare or bytes(SPARE_BYTES)
                self._run_outside_loop = this_run
                when_imported("asyncio", self._enter_loop)
                if self.reloads:
                    self.reloader.refresh()
                    # Refresh again after the cell, to record the sources of the modules that it
                    # imported.
                    this_run.callback(self.reloader.refresh)
                yield
        finally:
            self._run_outside_loop = None
            sys.modules["__main__"] = usual


class DisplayHandle:
    def __init__(self, display_id: str | None = None) -> None:
        self.display_id = display_id or os.urandom(16).hex()

    def __repr__(self) -> str:
        return f"<DisplayHandle display_id={self.display_id}>"

    def display(self, obj: object, **options: Any) -> None:
        display(obj, display_id=self.display_id, **options)

    def update(self, obj: object, **options: Any) -> None:
        update_display(obj, display_id=self.display_id, **options)


def run(request: CellRequest, emit: Emit, root: str = "/lesson") -> CellReply:
    """Runs one cell. This is the entry point for both the page and the build."""
    if "workspace" in request:
        _kernel.enter(request["workspace"], root)
    if request.get("undoable"):
        _kernel.origin.watch_files()
    return _kernel.run(request, emit)


def main_module() -> ModuleType:
    """The `__main__` module that holds the cells' variables."""
    return _kernel._module


def display(
    *values: Any, raw: bool = False, display_id: Any = None, clear: bool = False, **_: object
) -> DisplayHandle | None:
    handle = DisplayHandle(None if display_id is True else display_id) if display_id else None
    key = handle.display_id if handle else None
    if clear:
        clear_output(wait=True)
    for value in values:
        if raw:
            _kernel.show_forms(bundle(value, {}), key)
        else:
            _kernel.display(value, key=key)
    return handle


def update_display(obj: Any, *, display_id: str, raw: bool = False, **_: object) -> None:
    _kernel.update(display_id, bundle(obj, {}) if raw else _kernel.forms(obj))


def clear_output(wait: bool = False) -> None:
    _kernel.outlet.clear(wait=wait)


def _kept(request: CellRequest, names: dict[str, Any]) -> dict[str, Any]:
    groups = request["checks"]["groups"] if "checks" in request else []
    wanted = request.get("keeps") or [x for group in groups for x in group.get("reads", [])]
    if not wanted:
        return {}
    from pycore.matching import copies

    return copies(names, wanted)


def _magic(name: str, text: str) -> object:
    caller = sys._getframe(1)
    return _kernel.shell.magics.line(name, text, caller.f_globals, caller.f_locals)


def _get_ipython() -> ZMQInteractiveShell | None:
    """The shell, for a lesson's code. A library gets None, or it would use more of IPython."""
    caller = sys._getframe(1)
    is_cell = caller.f_globals.get("__name__") == "__main__"
    return _kernel.shell if is_cell or _kernel._is_readers(caller.f_code.co_filename) else None


def _input(prompt: object = "") -> str:
    return _kernel.asker.answer(prompt)


def _getpass(prompt: str = "Password: ", stream: object = None) -> str:
    return _kernel.asker.answer(prompt, is_secret=True)


def _system(command: str) -> int:
    raise OSError(f"a page has no shell, so os.system cannot run: {command}")


def _is_hidden(code: str, last: ast.stmt) -> bool:
    lines = code.split("\n")
    line = lines[(last.end_lineno or 1) - 1]
    if scanning.LINE.fullmatch(line) and scanning.MAGIC in ast.unparse(last):
        return line.rstrip().endswith(";")
    return line.encode()[last.end_col_offset :].lstrip(b" )").startswith(b";")


_kernel = Kernel()
DISPLAY_FUNCTIONS: ipython.Functions = {
    x.__name__: x for x in (display, update_display, clear_output, DisplayHandle)
}
