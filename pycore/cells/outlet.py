"""Passes a cell's outputs on as they come, up to limits that keep a page usable."""

import io
import time
from collections.abc import Callable
from typing import Any

from pycore.cells.messages import Clear, Output, Question, Remark, Stream

MOST_CHARACTERS = 100_000
MOST_DISPLAYS = 300
MOST_DISPLAY_BYTES = 20_000_000
KEPT_FROM_THE_END = 2_000
# A loop can print a million times a second, so after this many outputs the rest go in batches.
PROMPT_EVENTS = 500
BATCH_SECONDS = 0.05
LINE_UP = "\x1b[A"
Emit = Callable[[Any], object]
"""Receives each `Output`. In an `attended` request it also returns the answer to a `Question`."""


class Outlet:
    _ending: str

    def __init__(self, emit: Emit) -> None:
        self._emit = emit
        self._waiting: list[Output] = []
        self._events = 0
        self._last_sent = 0.0
        self._clears_next = False
        self._start_afresh()

    def write(self, name: str, text: str) -> None:
        if not text:
            return
        self._clear_if_due()
        room = max(0, MOST_CHARACTERS - self._characters)
        self._characters += len(text)
        if len(text) > room:
            self._ending = (self._ending + text[room:][-KEPT_FROM_THE_END:])[-KEPT_FROM_THE_END:]
        if room:
            _add_text(self._waiting, name, _encodable(text[:room]))
            saved = _add_text(self._shown, name, _encodable(text[:room]))
            # Overwritten text, such as a progress bar's, does not count towards the limit.
            self._characters -= saved if len(text) <= room else 0
        if self._characters > MOST_CHARACTERS:
            self._overflow()
        elif "\n" in text or "\r" in text:
            self.flush()

    def show(self, output: Output, key: str | None = None) -> None:
        self._clear_if_due()
        self._displays += 1
        self._display_bytes += len(str(output))
        if self._displays > MOST_DISPLAYS or self._display_bytes > MOST_DISPLAY_BYTES:
            self._overflow()
        else:
            if key:
                self._places.setdefault(key, []).append(len(self._shown))
            self._shown.append(output)
            self._waiting.append(output)
            self.flush()

    def has(self, key: str) -> bool:
        return key in self._places

    def replace(self, key: str, output: Output) -> None:
        """Replaces the outputs shown with `key`. If this cell has shown none, adds a new one."""
        if key not in self._places:
            self.show(output, key)
            return
        for place in self._places[key]:
            self._shown[place] = output
        self._waiting = [Clear(output_type="clear"), *(x.copy() for x in self._shown)]
        self.flush()

    def clear(self, *, wait: bool) -> None:
        """Clears the outputs. With `wait`, they stay until the next output arrives."""
        self._clears_next = True
        if not wait:
            self._clear_if_due()
            self.flush()

    def ask(self, question: Question) -> object:
        """Returns the reader's answer, after sending the outputs that lead up to the question."""
        self._send()
        return self._emit(question)

    def flush(self) -> None:
        if self._events < PROMPT_EVENTS or time.monotonic() - self._last_sent > BATCH_SECONDS:
            self._send()

    def finish(self, *last: Output) -> None:
        """Sends the tail of text that was cut short, which often holds the result, then `last`."""
        if self._ending:
            is_cut = len(self._ending) == KEPT_FROM_THE_END
            text = (is_cut and self._ending.partition("\n")[2]) or self._ending
            self._waiting.append(Stream(output_type="stream", name="stdout", text=_encodable(text)))
            self._ending = ""
        self._waiting += last
        self._send()

    def _start_afresh(self) -> None:
        self._characters = self._displays = self._display_bytes = 0
        self._ending = ""
        self._shown: list[Output] = []
        self._places: dict[str, list[int]] = {}
        self._has_overflowed = False

    def _clear_if_due(self) -> None:
        if self._clears_next:
            self._clears_next = False
            self._waiting = [Clear(output_type="clear")]
            self._start_afresh()

    def _overflow(self) -> None:
        if not self._has_overflowed:
            self._has_overflowed = True
            for outputs in (self._waiting, self._shown):
                outputs.append(Remark(output_type="remark", about="flood", subject=""))
        self.flush()

    def _send(self) -> None:
        waiting, self._waiting = self._waiting, []
        for output in waiting:
            self._emit(output)
            self._events += 1
            self._last_sent = time.monotonic()


class Writer(io.TextIOBase):
    """Replaces sys.stdout or sys.stderr. A library may keep it from one cell to the next."""

    encoding = "utf-8"

    def __init__(self, name: str, outlet: Callable[[], Outlet]) -> None:
        self._name = name
        self._outlet = outlet

    def writable(self) -> bool:
        return True

    def write(self, text: str) -> int:
        if not isinstance(text, str):
            raise TypeError(f"write() argument must be str, not {type(text).__name__}")
        self._outlet().write(self._name, text)
        return len(text)

    def flush(self) -> None:
        self._outlet().flush()

    def close(self) -> None:
        """Does nothing, since later cells still need the stream."""


def _add_text(outputs: list[Output], name: str, text: str) -> int:
    """Appends the text, and returns how many overwritten characters it could drop."""
    last = outputs[-1] if outputs else None
    if not (last and last["output_type"] == "stream" and last["name"] == name) or (
        # Adding to a long text would copy it each time.
        len(last["text"]) > KEPT_FROM_THE_END and last["text"].endswith("\n")
    ):
        outputs.append(Stream(output_type="stream", name=name, text=text))
        return 0
    whole = last["text"] = last["text"] + text
    if "\r" not in text or "\n" in text:
        return 0
    # The text before the first carriage return stays, since it may continue a line already sent.
    start = whole.rfind("\n") + 1
    first, *rest = whole[start:].split("\r")
    covered = ""
    for part in rest[:-1]:
        covered = part + covered[len(part) :]
    if len(rest) > 2 and LINE_UP not in whole[start:]:
        last["text"] = f"{whole[:start]}{first}\r{covered}\r{rest[-1]}"
    return len(whole) - len(last["text"])


def _encodable(text: str) -> str:
    return text.encode(errors="replace").decode()
