"""Tries mutants of a solution against its checks, for `theorylab check --mutants`."""

import ast
import inspect
import io
import re
import sys
import time
import tracemalloc as memory
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout, suppress
from numbers import Real
from types import FrameType
from typing import Any

import numpy as np

from pycore.cells import chance
from pycore.cells.asserts import shown
from pycore.cells.checks import Examined, Names, run_checks
from pycore.cells.messages import FIXED, CellReply, CellRequest
from pycore.matching import copies
from pycore.numerics import as_on_desktop

FILE = "<mutant>"
HISTORY = re.compile(r"_+|_i+|_i?\d+|_[io]h|__.*|In|Out")
# A mutant may take this many times the solution's steps and seconds, and a little more.
SLOWER = 10
SPARE_STEPS = 100_000
SPARE_SECONDS = 2
SPARE_BYTES = 200_000_000
UNTRACED_SECONDS = 0.1
SECONDS_BETWEEN_LOOKS = 0.002


class OverrunError(BaseException):
    """Stops a mutant. It is no Exception, so that neither the mutant nor a check catches it."""


class Trials:
    """The first trial is of the solution itself, which sets the limits for the others."""

    def __init__(self, is_readers: Callable[[str], bool]) -> None:
        self._is_readers = is_readers
        self._usual: tuple[int, float, int] | None = None
        """The solution's steps, seconds and bytes."""
        self._steps, self._started, self._next_look = 0, 0.0, 0.0
        self._arguments: dict[str, Counter[Any]] = defaultdict(Counter)
        """The numbers that the solution's parameters have held, by "function.parameter"."""
        self._first_calls: dict[str, FrameType] = {}
        self._results: Names = {}

    def run(self, request: CellRequest, names: Names) -> CellReply:
        reply = CellReply(raised=False, share=0)
        fixed: Names = {}
        if request["trial"]:
            subject, rank = request["trial"]
            values = [x for x, _ in self._arguments[subject].most_common()]
            values += [self._results[subject]] if subject in self._results else []
            if rank >= len(values):
                return reply
            fixed[FIXED], reply["fixed"] = values[rank], shown(values[rank])
        groups = request["checks"]["groups"]
        before = copies(names, [x for group in groups for x in group.get("reads", [])])
        with suppress(BaseException), self._undone(names):
            names.update(copies(fixed, fixed))
            code = compile(as_on_desktop(ast.parse(request["code"])), FILE, "exec")
            examined = Examined(names, request["code"], before=before, stops_early=True)
            with self._watched():
                exec(code, names)
                each = (request["checks"] | {"groups": [x]} for x in groups)
                reply["share"] = float(all(run_checks(x, examined)["shares"] == [1] for x in each))
        return reply

    @contextmanager
    def _undone(self, names: Names) -> Iterator[None]:
        """Swaps in copies of the variables of the cells and of the author's modules."""
        modules = [getattr(x, "__dict__", {}) for x in list(sys.modules.values())]
        spaces = [names, *(x for x in modules if self._is_readers(str(x.get("__file__"))))]
        saved = [(x, dict(x)) for x in spaces]
        try:
            for space in spaces:
                space.update(copies(space, [x for x in space if not HISTORY.fullmatch(x)]))
            sink = io.StringIO()
            with chance.undisturbed(), np.errstate(), redirect_stdout(sink), redirect_stderr(sink):
                yield
        finally:
            for space, original in saved:
                space.clear()
                space.update(original)

    @contextmanager
    def _watched(self) -> Iterator[None]:
        """Counts steps with a trace function, since the browser's Python has no signals."""
        self._steps, self._started = 0, time.monotonic()
        sys.settrace(self._step)
        try:
            yield
        finally:
            sys.settrace(None)
            self._usual = self._usual or self._used()
            memory.stop()

    def _used(self) -> tuple[int, float, int]:
        seconds = time.monotonic() - self._started
        # Tracing memory is slow, and most mutants have failed before it starts.
        if seconds > UNTRACED_SECONDS and not memory.is_tracing():
            memory.start()
        return self._steps, seconds, memory.get_traced_memory()[1]

    def _step(self, frame: FrameType, event: str, value: object) -> Any:
        self._steps += 1
        file = frame.f_code.co_filename
        if file == FILE and not self._usual:
            self._note(frame, event, value)
        if time.monotonic() > self._next_look:
            self._enforce_limits()
        # Following every line of a library would be slow, and a loop there nearly always calls.
        return self._step if file[:1] == "<" or self._is_readers(file) else None

    def _enforce_limits(self) -> None:
        steps, seconds, size = self._used()
        if (usual := self._usual) and (
            steps > SLOWER * usual[0] + SPARE_STEPS
            or seconds > SLOWER * usual[1] + SPARE_SECONDS
            or size > 2 * usual[2] + SPARE_BYTES
        ):
            raise OverrunError
        self._next_look = time.monotonic() + SECONDS_BETWEEN_LOOKS

    def _note(self, frame: FrameType, event: str, value: object) -> None:
        code = frame.f_code
        if event == "call" and not code.co_flags & inspect.CO_GENERATOR:
            self._first_calls.setdefault(code.co_name, frame)
            for name in code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]:
                if isinstance(number := frame.f_locals.get(name), Real):
                    self._arguments[f"{code.co_name}.{name}"][number] += 1
        elif event == "return" and self._first_calls.get(code.co_name) is frame:
            self._results |= copies({code.co_name: value}, [code.co_name])
