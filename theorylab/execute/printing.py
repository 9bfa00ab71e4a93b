"""Keeps a lesson's `print` from flooding the author's terminal."""

import io
import sys
from typing import Any

from theorylab import limits


class LimitedOutput(io.FileIO):
    """Standard error, up to a limit. Writing past it succeeds, and shows nothing."""

    def __init__(self, entry: str) -> None:
        super().__init__(2, "w", closefd=False)
        self._entry = entry
        self._left = limits.PRINTED_BYTES

    def write(self, data: Any) -> int:
        data = bytes(data)
        if len(data) <= self._left:
            super().write(data)
        elif self._left >= 0:
            limit = f"{limits.PRINTED_BYTES // 1000} KB"
            note = f"\n[{self._entry} printed more than {limit}; the rest is not shown]\n"
            super().write((data[: self._left].decode(errors="ignore") + note).encode())
        self._left -= len(data)
        return len(data)


def limit_printing(entry: str) -> None:
    output = LimitedOutput(entry)
    for name in ("stdout", "stderr"):
        stream = io.TextIOWrapper(output, "utf-8", "backslashreplace", write_through=True)
        vars(sys).update({name: stream, f"__{name}__": stream})
