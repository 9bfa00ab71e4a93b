"""`input()`, which the reader answers in the page."""

import sys
from collections.abc import Callable
from types import FrameType
from typing import Any, NoReturn

from pycore.cells.messages import Question
from pycore.lab.numbers import words

MOST_REFUSALS = 20


class NoInputError(EOFError):
    """`input()` has no reader to answer it, or the browser cannot suspend Python."""


class Asker:
    """Answers `input()` during one run of a cell. `ask` returns the reader's answer."""

    def __init__(self, ask: Callable[[Question], object] | None = None) -> None:
        self._ask = ask
        self._refusals = 0

    def answer(self, prompt: object, *, is_secret: bool = False) -> str:
        if not self._ask:
            self._refuse(words(prompt))
        answer = str(self._ask(Question(awaits_answer=words(prompt), is_secret=is_secret)))
        print(f"{prompt}{'········' if is_secret else answer}")
        return answer

    def _refuse(self, prompt: str) -> NoReturn:
        error = NoInputError(f"input({prompt!r}) cannot ask for a value here")
        self._refusals += 1
        if self._refusals >= MOST_REFUSALS:
            _raise_from_handler(error)
        raise error


def _raise_from_handler(error: Exception) -> None:
    """Raises the error again at the cell's next line, to escape a loop that catches it.

    Otherwise `while True: try: input() except: …` would never end.
    """

    def trace(frame: FrameType, event: str, _: object) -> Any:
        if event == "line":
            raise error
        return trace

    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_globals.get("__name__") == "__main__":
            frame.f_trace = trace
            if frame.f_code.co_name == "<module>":
                break
        frame = frame.f_back
    sys.settrace(lambda *_: None)
