"""The IPython magics that make sense in a browser."""

import io
import re
from collections.abc import Callable
from contextlib import ExitStack, redirect_stderr, redirect_stdout, suppress
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from pycore.cells import ipython, pretty, reloading, scanning, stand_ins, timing
from pycore.cells.interface import Kernel, Names
from pycore.cells.messages import Output
from pycore.cells.outlet import Outlet
from pycore.cells.scripts import run_file
from pycore.cells.shell import run_command

# These magics only configure a notebook's display or tools, so they are ignored.
WITHOUT_EFFECT = {"matplotlib", "config", "load_ext", "reload_ext", "aimport", "colors"}
COMMANDS = {"pip", "conda", "mamba", "ls", "cat", "cd", "mkdir", "rmdir", "rm", "cp", "mv"}
MARKUP = {
    "html": stand_ins.HTML,
    "markdown": stand_ins.Markdown,
    "latex": stand_ins.Latex,
    "svg": stand_ins.SVG,
    "javascript": stand_ins.Javascript,
    "js": stand_ins.Javascript,
}
VARIABLE = re.compile(r"\{\{|\}\}|\$\$|\$?\{([^{}]+)\}|\$([A-Za-z_]\w*)")


class Captured:
    """The output that `%%capture name` stores in `name`."""

    def __init__(self, stdout: str, stderr: str, outputs: list[Output], kernel: Kernel) -> None:
        self.stdout, self.stderr, self.outputs, self._kernel = stdout, stderr, outputs, kernel

    def __str__(self) -> str:
        return self.stdout

    def show(self) -> None:
        self._kernel.outlet.write("stdout", self.stdout)
        self._kernel.outlet.write("stderr", self.stderr)
        for output in self.outputs:
            self._kernel.outlet.show(output)

    __call__ = show


class Magics:
    def __init__(self, kernel: Kernel) -> None:
        self._kernel = kernel

    def line(self, name: str, text: str, names: Names, local: Any) -> object:
        """Runs a line magic. `names` and `local` are the calling code's globals and locals."""
        kernel, scope = self._kernel, names | dict(local)
        match name:
            case "time":
                return timing.timed(lambda: kernel.evaluate(text, names, local))
            case "timeit":
                return timing.repeated(kernel, text, "", names if local is names else scope)
            case "prun":
                timing.profiled(text, lambda code: kernel.evaluate(code, names, local))
            case "run":
                run_file(kernel, _expanded(text, scope), names)
            case "pinfo" | "pinfo2":
                _describe(text, scope, with_source=name == "pinfo2")
            case "pwd":
                return str(Path.cwd())
            case "precision":
                return _set_precision(_expanded(text, scope))
            case "autoreload":
                kernel.reloads = text not in ("0", "off") if text else kernel.reloads
                kernel.reloader.refresh()
            case "xmode":
                print(f"Exception reporting mode: {text.title() or 'Context'}")
            case "config" if found := re.search(r"ast_node_interactivity\W+(\w+)", text):
                kernel.shell.ast_node_interactivity = found[1]
            case "!":
                self._shell(text, scope)
            case "sx":
                with redirect_stdout(io.StringIO()) as printed:
                    self._shell(text, scope)
                return printed.getvalue().splitlines()
            case _ if name in COMMANDS:
                self._shell(f"{name} {text}".strip(), scope)
            case _ if name in scanning.LEFT_TO_IPYTHON and find_spec("IPython"):
                return self._ipython.run_line_magic(name, text)
            case _ if name not in WITHOUT_EFFECT:
                kernel.remark("magic", f"%{name}")
        return None

    def cell(self, name: str, text: str, body: str, names: Names, file: str) -> object:
        """Runs a cell magic. `body` starts with a newline, so that its lines keep their numbers."""
        kernel, content = self._kernel, re.sub(r"\A\n", "", body)
        match name:
            case "time":
                return timing.timed(lambda: kernel.interpret(file, body, names))
            case "timeit":
                return timing.repeated(kernel, text, body, names)
            case "prun":
                timing.profiled(text, lambda _: kernel.interpret(file, body, names))
            case "capture":
                self._capture(text.split(), lambda: kernel.show_known(file, body, names), names)
            case "writefile" | "file":
                reloading.write_file(_expanded(text, names), content)
            case _ if shown := MARKUP.get(name.lower()):
                kernel.display(shown(content.removesuffix("\n") + "\n"))
            case _:
                kernel.remark("shell" if name in ("bash", "sh") else "magic", f"%%{name}")
        return None

    @cached_property
    def _ipython(self) -> Any:
        return ipython.real_shell(self._kernel.names)

    def _capture(self, words: list[str], run: Callable[[], object], names: Names) -> None:
        kernel, usual = self._kernel, self._kernel.outlet
        out, errors = io.StringIO(), io.StringIO()
        kept: list[Output] = []

        def sort(output: Output) -> None:
            if output["output_type"] == "stream":
                usual.write(output["name"], output["text"])
            elif "data" in output and "--no-display" not in words:
                kept.append(output)
            elif output["output_type"] != "clear":
                usual.show(output)

        kernel.outlet = Outlet(sort)
        try:
            with ExitStack() as stack:
                if "--no-stdout" not in words:
                    stack.enter_context(redirect_stdout(out))
                if "--no-stderr" not in words:
                    stack.enter_context(redirect_stderr(errors))
                run()
        finally:
            kernel.outlet.finish()
            kernel.outlet = usual
            for target in filter(str.isidentifier, words):
                names[target] = Captured(out.getvalue(), errors.getvalue(), kept, kernel)

    def _shell(self, command: str, scope: Names) -> None:
        # Install commands are not expanded, since `to_install` recognises `{sys.executable} -m pip`
        # as written, and a page has no such program.
        command = command if scanning.to_install(command) else _expanded(command, scope)
        run_command(command, self._kernel.remark)


def _expanded(text: str, scope: Names) -> str:
    """Substitutes `$name` and `{expression}`. As in IPython, if one fails, none is substituted."""

    def value(found: re.Match[str]) -> str:
        expression = found[1] or found[2]
        return str(eval(expression, scope)) if expression else found[0][0]

    with suppress(Exception):
        return VARIABLE.sub(value, text)
    return text


def _describe(name: str, scope: Names, *, with_source: bool) -> None:
    import inspect

    try:
        value = eval(name, scope)
    except (NameError, AttributeError):
        print(f"Object `{name}` not found.")
        return
    heading, text = f"{name}: {type(value).__name__}", inspect.getdoc(value) or ""
    with suppress(TypeError, ValueError):
        heading = f"{name}{inspect.signature(value)}"
    with suppress(TypeError, OSError):
        text = inspect.getsource(value) if with_source else text
    print(f"{heading}\n\n{text}".strip())


def _set_precision(text: str) -> str:
    import numpy as np

    pattern = f"%.{text}f" if text.isdigit() else text or "%r"
    pattern % 1.0  # An invalid format fails here, and not at every later number.
    pretty.special[float] = pretty.special[np.float64] = lambda number: pattern % number
    if "%" not in text:
        np.set_printoptions(precision=int(text or 8))
    return pattern
