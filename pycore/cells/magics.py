"""IPython's magics, as far as they mean something in a page."""

import inspect
import io
import re
import time
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from pycore.cells.forms import bundle
from pycore.cells.messages import Remark
from pycore.cells.shell import run_command

if TYPE_CHECKING:
    from pycore.cells.kernel import Kernel

# They set up a notebook's own display or tools, and change no result.
WITHOUT_EFFECT = {"matplotlib", "config", "load_ext", "reload_ext", "autoreload", "xmode", "colors"}
MARKUP = {
    "html": "text/html",
    "markdown": "text/markdown",
    "latex": "text/latex",
    "svg": "image/svg+xml",
}
TIMEIT_OPTION = re.compile(r"\s*-(?:([nrp])\s*(\d+)|[qotc]\b)")


class Magics:
    def __init__(self, kernel: "Kernel") -> None:
        self._kernel = kernel

    def line(self, name: str, text: str) -> object:
        frame = inspect.currentframe()
        caller = frame and frame.f_back
        assert caller
        names, local = caller.f_globals, caller.f_locals
        match name:
            case "time":
                return _timed(lambda: self._kernel.evaluate(text, names, local))
            case "timeit":
                return _timeit(text, "", names | local)
            case "pinfo":
                value = eval(text, names, local)
                print(f"{text}: {type(value).__name__}\n\n{inspect.getdoc(value) or ''}".strip())
            case "pwd":
                return str(Path.cwd())
            case "pip" | "conda" | "mamba" | "ls" | "cat" | "cd":
                self._shell(f"{name} {text}".strip())
            case "!":
                self._shell(text)
            case _ if name not in WITHOUT_EFFECT:
                self._remark("magic", f"%{name}")
        return None

    def cell(self, name: str, text: str, body: str, run: Callable[[], object]) -> object:
        """`run` runs the body as Python."""
        match name:
            case "time":
                return _timed(run)
            case "timeit":
                return _timeit(text, body, self._kernel.names)
            case "capture":
                with (
                    redirect_stdout(io.StringIO()) as out,
                    redirect_stderr(io.StringIO()) as errors,
                ):
                    run()
                if target := [word for word in text.split() if word.isidentifier()]:
                    captured = SimpleNamespace(stdout=out.getvalue(), stderr=errors.getvalue())
                    self._kernel.names[target[0]] = captured
            case "writefile" | "file":
                with Path(text.removeprefix("-a").strip()).open(
                    "a" if text[:2] == "-a" else "w"
                ) as file:
                    file.write(body.removeprefix("\n") + "\n")
                print(f"Writing {file.name}")
            case _ if name.lower() in MARKUP:
                self._kernel.outlet.show(bundle({MARKUP[name.lower()]: body}, {}))
            case _:
                self._remark("shell" if name in ("bash", "sh") else "magic", f"%%{name}")
        return None

    def _shell(self, command: str) -> None:
        if remark := run_command(command):
            self._kernel.outlet.show(remark)

    def _remark(self, about: Any, subject: str) -> None:
        self._kernel.outlet.show(Remark(output_type="remark", about=about, subject=subject))


def _timed(run: Callable[[], object]) -> object:
    started = time.perf_counter()
    value = run()
    print(f"Wall time: {_duration(time.perf_counter() - started)}")
    return value


def _timeit(text: str, body: str, names: dict[str, Any]) -> object:
    import statistics
    import timeit

    counts, flags = {}, ""
    while option := TIMEIT_OPTION.match(text):
        counts[option[1]], flags = int(option[2] or 0), flags + option[0]
        text = text[option.end() :]
    statement, setup = (body, text) if body.strip() else (text, "")
    timer = timeit.Timer(statement.strip(), setup.strip() or "pass", globals=names)
    loops, runs = counts.get("n") or timer.autorange()[0], counts.get("r") or 7
    times = [total / loops for total in timer.repeat(runs, loops)]
    mean, spread = statistics.fmean(times), statistics.pstdev(times)
    if "-q" not in flags:
        print(
            f"{_duration(mean)} ± {_duration(spread)} per loop "
            f"(mean ± std. dev. of {runs} runs, {loops:,} loops each)"
        )
    result = SimpleNamespace(average=mean, stdev=spread, best=min(times), worst=max(times))
    return result if "-o" in flags else None


def _duration(seconds: float) -> str:
    units = [("s", 1.0), ("ms", 1e-3), ("μs", 1e-6), ("ns", 1e-9)]
    unit, size = next((x for x in units if seconds >= x[1]), units[-1])
    return f"{float(f'{seconds / size:.3g}'):g} {unit}"
