"""Runs a lesson's Python in the same way at build time and in the browser."""

import importlib
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import takewhile
from types import ModuleType
from typing import Any, Literal, NotRequired, TypedDict

from pycore import numerics
from pycore.lab.numbers import words
from pycore.lab.results import Data
from pycore.lab.runs import Answer, last_result, steps_of
from pycore.lab.settings import Setting, as_arguments


class Program(TypedDict):
    """A lesson's Python file and the text files it needs, by their paths in the source folder."""

    entry: str
    files: dict[str, str]


class Request(TypedDict):
    program: Program
    function: str
    settings: dict[str, Setting]
    run: NotRequired[str]
    """An id for a run that yields results one at a time. It replaces any run with this id."""


class Resume(TypedDict):
    """Asks a generator's run for its next result, the one after step number `after`."""

    resume: str
    after: int


class Ended(TypedDict):
    """A run is over. It is lost if Python restarted, or a step was interrupted to load a file."""

    ended: Literal["finished", "lost"]


class Fault(TypedDict):
    """An exception, at the author's innermost line if there is one."""

    file: str | None
    line: int | None
    message: str


class Failure(TypedDict):
    error: Fault


Reply = Answer | Ended | Failure


class Runner:
    """Keeps one program at a time, unpacked into a scratch folder."""

    def __init__(self, folder: str) -> None:
        self._folder = os.path.realpath(folder)
        self._import_path = list(sys.path)
        self._program: Program = {"entry": "", "files": {}}
        self._module: ModuleType | None = None
        self._runs: dict[str, tuple[int, Iterator[Answer]]] = {}
        # A file rewritten within a second would otherwise be served from stale bytecode.
        sys.dont_write_bytecode = True

    def module(self, program: Program) -> ModuleType:
        if self._module is None or program != self._program:
            self.forget()
            self._program = program
            self._module = self._load()
        return self._module

    def forget(self) -> None:
        """Drop the program's files and modules, so that its next use starts afresh."""
        self._module = None
        self._runs.clear()
        for name, module in list(sys.modules.items()):
            if self._is_authors(module):
                del sys.modules[name]
        for path in self._program["files"]:
            with suppress(FileNotFoundError):
                os.unlink(self._place_of(path))

    def run(
        self, program: Program, function: str, settings: Mapping[str, Any], run: str | None = None
    ) -> Data:
        """Calls an experiment. Returns `{"items": [...]}` or `{"error": Fault}`."""

        def call() -> Data:
            experiment = getattr(self.module(program), function)
            returned = experiment(**as_arguments(settings))
            if run is None or not isinstance(returned, Iterator):
                return dict(Answer(items=last_result(returned)))
            self._runs[run] = 0, steps_of(returned)
            return self._resume(run, 0)

        return self.guarded(call)

    def _resume(self, run: str, after: int) -> Data:
        step, steps = self._runs.pop(run, (None, None))
        if steps is None or step != after:
            return dict(Ended(ended="lost"))
        if (answer := next(steps, None)) is None:
            return dict(Ended(ended="finished"))
        self._runs[run] = answer["step"], steps
        return dict(answer)

    def answer(self, request: str) -> str:
        """Answers a Request or a Resume with a Reply, all as JSON text."""
        asked = json.loads(request)
        if "resume" in asked:
            return json.dumps(self.guarded(lambda: self._resume(asked["resume"], asked["after"])))
        return json.dumps(self.run(**asked))

    def guarded(self, work: Callable[[], Data]) -> Data:
        """Turn an exception into data that points at the author's innermost line, if any."""
        try:
            return work()
        except BaseException as error:
            places = []
            trace = error.__traceback__
            while trace:
                places.append((trace.tb_frame.f_code.co_filename, trace.tb_lineno))
                trace = trace.tb_next
            detail = ""
            with suppress(Exception):
                detail = words(error).replace(f"{self._folder}{os.sep}", "")
            if isinstance(error, SyntaxError):
                places.append((error.filename or "", error.lineno or 1))
                detail = error.msg
            own = [(self.source_path(file), line) for file, line in places]
            file, line = next((place for place in reversed(own) if place[0]), (None, None))
            message = f"{type(error).__name__}: {detail}".removesuffix(": ")
            return {"error": Fault(file=file, line=line, message=message)}

    def source_path(self, file: str) -> str | None:
        """The path in the source folder of a file that was unpacked here."""
        path, start = os.path.normpath(file), self._folder + os.sep
        return path.removeprefix(start).replace(os.sep, "/") if path.startswith(start) else None

    def _place_of(self, path: str) -> str:
        return os.path.join(self._folder, *path.split("/"))

    def _is_authors(self, module: object) -> bool:
        spec = getattr(module, "__dict__", {}).get("__spec__")
        places = [spec.origin or "", *(spec.submodule_search_locations or [])] if spec else []
        return module is sys.modules.get("__lesson__") or any(
            place.startswith(self._folder) for place in places
        )

    def _load(self) -> ModuleType:
        for path, text in self._program["files"].items():
            os.makedirs(os.path.dirname(self._place_of(path)), exist_ok=True)
            with open(self._place_of(path), "wb") as file:
                file.write(text.encode())
        entry = self._place_of(self._program["entry"])
        os.chdir(os.path.dirname(entry))
        # A lesson called statistics.py must not hide the standard library, nor may a package that
        # happens to be installed hide one of the author's modules.
        standard = list(takewhile(lambda path: "-packages" not in path, self._import_path))
        installed = self._import_path[len(standard) :]
        sys.path[:] = [*standard, os.path.dirname(entry), self._folder, *installed]
        importlib.invalidate_caches()
        module = sys.modules["__lesson__"] = ModuleType("__lesson__")
        module.__file__ = entry
        files = self._program["files"]
        # An experiment's warnings are never shown, so the slow checks for floating-point errors run
        # only if its code may turn them into exceptions.
        numerics.watch_floats(any(map(_may_ask_for_errors, files.values())))
        exec(numerics.compiled(files[self._program["entry"]], entry), vars(module))
        return module


def _may_ask_for_errors(source: str) -> bool:
    if "errstate" in source or "seterr" in source:
        return any(f"{mode}{quote}" in source for mode in ("raise", "call") for quote in "'\"")
    return "catch_warnings" in source or "simplefilter" in source or "filterwarnings" in source
